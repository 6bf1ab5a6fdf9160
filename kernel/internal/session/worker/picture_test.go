package worker

import (
	"math/big"
	"strings"
	"testing"

	echarts "github.com/go-echarts/go-echarts/v2/charts"

	"github.com/sharkbook-go/sharkbook/sim/babyshark"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

func TestWhatIsDrawn(t *testing.T) {
	for _, v := range []any{nil, 3, "text", (*echarts.Line)(nil), wizardshark.Sample(1).Run(1), babyshark.Board{}, wizardshark.Board{}} {
		if _, ok := pictureOf(v); ok {
			t.Errorf("a %T has a picture", v)
		}
	}
	for _, v := range []any{echarts.NewLine().SetGlobalOptions(), babyshark.Sample(1), babyshark.Sample(1).Frame()} {
		if _, ok := pictureOf(v); !ok {
			t.Errorf("a %T has no picture", v)
		}
	}
	for i, c := range []struct {
		cells any
		drawn bool
	}{
		{make([][2]int, 40), true}, {make([][2]int, 41), false}, {make([][10]bool, 41), true}, {[][]int{{}}, false},
		{[][]string{{strings.Repeat("가", 12)}}, true}, {[][]any{{1, strings.Repeat("가", 13)}}, false},
		{[][]*big.Int{{big.NewInt(3), new(big.Int).Lsh(big.NewInt(1), 200)}}, false},
	} {
		if _, drawn := plainGrid(c.cells); drawn != c.drawn {
			t.Errorf("grid %d: drawn = %v", i, drawn)
		}
	}
}

func TestOnlyABoardOfShortListsIsDrawn(t *testing.T) {
	for i, c := range []struct {
		cells [][][]int
		drawn bool
	}{
		{[][][]int{{nil, {1, 2}}, {{3}, nil}}, true},
		{[][][]int{{{1, 2}, {3, 4}}, {{5, 6}, {7, 8}}}, false},
		{[][][]int{{nil, make([]int, 9)}}, false},
	} {
		if _, drawn := plainGrid(c.cells); drawn != c.drawn {
			t.Errorf("grid %d: drawn = %v", i, drawn)
		}
	}
}
