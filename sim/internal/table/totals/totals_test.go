package totals

import "testing"

func TestIsLabel(t *testing.T) {
	for label, want := range map[string]bool{
		"Total": true, "GRAND TOTAL:": true, "Sub-total": true, "All regions": true, "(sum)": true, "Average": true,
		"계": true, "합 계": true, "서울소계": true, "합계(원)": true, "전체": true, "평균": true,
		"": false, "Summer": false, "Totally": false, "Mall": false, "Sumé": false, "세계": false, "기계": false, "\xff": false,
	} {
		if IsLabel(label) != want {
			t.Errorf("%q: got %v", label, !want)
		}
	}
}
