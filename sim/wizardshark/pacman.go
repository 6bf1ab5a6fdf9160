package wizardshark

// This file has Codetree's form of the problem. Its input has the shark's line second, and
// numbers the directions counter-clockwise from up.

import (
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/problem"
)

func pacman() problem.Form {
	write := func(input string) string { return moveSharkLine(input, false) }
	return problem.Form{
		Name: "pacman", Site: "Codetree", Write: write,
		Read: func(input string) string { return moveSharkLine(input, true) },
		Normalize: func(text string) (string, error) {
			r := NewReader(strings.NewReader(text))
			r.pacman = true
			board, err := r.ReadSole()
			if err != nil {
				return "", err
			}
			input, err := board.Input()
			if err != nil {
				return "", err
			}
			return write(input), nil
		},
	}
}

// otherNumber turns either site's number of a direction into the other's.
func otherNumber(direction int) int { return (11-direction)%8 + 1 }

// moveSharkLine turns a clean input of one site into the other's.
func moveSharkLine(input string, isSecond bool) string {
	lines := strings.Split(strings.TrimSpace(input), "\n")
	last := len(lines) - 1
	before, fish, after := []string{lines[0], lines[last]}, lines[1:last], []string(nil)
	if isSecond {
		before, fish, after = lines[:1], lines[2:], lines[1:2]
	}
	for i, line := range fish {
		end := len(line) - 1
		fish[i] = line[:end] + string(rune('0'+otherNumber(int(line[end]-'0'))))
	}
	return strings.Join(slices.Concat(before, fish, after), "\n") + "\n"
}
