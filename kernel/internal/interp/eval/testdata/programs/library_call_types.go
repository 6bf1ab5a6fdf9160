package main

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"
)

// These calls pass empty structs, structs, interfaces, maps, functions and variadic arguments.
func main() {
	for range 2 {
		b := binary.BigEndian.AppendUint16(nil, 0xfffe)
		b = binary.LittleEndian.AppendUint64(b, math.MaxUint64-1)
		h := crc32.NewIEEE()
		n, err := io.Copy(h, strings.NewReader(string(b)))
		fmt.Println(b, int16(binary.BigEndian.Uint16(b)), n, err, h.Sum32())

		day := time.Date(2024, 2, 28, 0, 0, 0, 0, time.UTC).Add(36 * time.Hour)
		year, month, date := day.Date()
		fmt.Println(year, month, date, day.Weekday(), day.Sub(day.AddDate(0, 0, 1)))

		doubled := regexp.MustCompile("[a-c]+").ReplaceAllStringFunc("abxc", func(s string) string { return s + s })
		fmt.Println(path.Join(), path.Join("a", "..", doubled), slices.Collect(strings.SplitSeq("a b", " ")))
	}
}
