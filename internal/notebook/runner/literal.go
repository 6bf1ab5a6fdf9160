package runner

import (
	"errors"
	"fmt"
	"go/types"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/sharkbook-go/sharkbook/internal/text"
)

var (
	errUnsettable = errors.New("only numbers, strings, booleans, durations and slices of those can be set; " +
		"if it is one, write its type, as in var n int = f()")
	// Go would take 010 for eight, which nobody who types it as a value means.
	leadingZeros = text.LazyRegexp(`^([-+]?)0+(\d)`)
)

// literal turns typed text into a Go expression for a value of the given type.
// The text is never code.
func literal(t types.Type, text string) (string, error) {
	if typeName(t) == "time.Duration" {
		d, err := time.ParseDuration(strings.TrimSpace(text))
		if err != nil {
			return "", fmt.Errorf("%q is not a duration such as 1.5s or 200ms", text)
		}
		return durationLiteral(d), nil
	}
	switch u := t.Underlying().(type) {
	case *types.Slice:
		return sliceLiteral(t, u.Elem(), text)
	case *types.Basic:
		return basicLiteral(u, text)
	}
	return "", errUnsettable
}

func typeName(t types.Type) string {
	return types.TypeString(t, func(p *types.Package) string {
		if p.Path() == "time" {
			return "time"
		}
		return ""
	})
}

func durationLiteral(d time.Duration) string {
	switch {
	case d%time.Second == 0:
		return fmt.Sprintf("%d * time.Second", d/time.Second)
	case d%time.Millisecond == 0:
		return fmt.Sprintf("%d * time.Millisecond", d/time.Millisecond)
	}
	return fmt.Sprintf("%d * time.Nanosecond", d)
}

// sliceLiteral reads values separated by commas.
func sliceLiteral(t, element types.Type, text string) (string, error) {
	if _, ok := element.Underlying().(*types.Basic); !ok {
		return "", errUnsettable
	}
	var items []string
	if text != "" {
		for item := range strings.SplitSeq(text, ",") {
			expression, err := literal(element, strings.TrimSpace(item))
			if err != nil {
				return "", err
			}
			items = append(items, expression)
		}
	}
	return typeName(t) + "{" + strings.Join(items, ", ") + "}", nil
}

func basicLiteral(t *types.Basic, text string) (expression string, err error) {
	word := strings.TrimSpace(text)
	switch info := t.Info(); {
	case info&types.IsString != 0:
		return strconv.Quote(text), nil
	case t.Name() == "rune" && utf8.RuneCountInString(text) == 1:
		return strconv.QuoteRune([]rune(text)[0]), nil
	case info&types.IsBoolean != 0:
		var b bool
		b, err = strconv.ParseBool(word)
		expression = strconv.FormatBool(b)
	case info&types.IsInteger != 0:
		expression, err = integerLiteral(t, word)
	case info&types.IsFloat != 0:
		expression, err = floatLiteral(t, word)
	default:
		return "", errUnsettable
	}
	switch {
	case errors.Is(err, strconv.ErrRange):
		return "", fmt.Errorf("%s is out of range for its type, %s", word, t.Name())
	case err != nil:
		return "", fmt.Errorf("%q is not a value of its type, %s", text, t.Name())
	}
	return expression, nil
}

func bits(t *types.Basic) int {
	return 8 * int((&types.StdSizes{WordSize: strconv.IntSize / 8, MaxAlign: 1}).Sizeof(t))
}

func integerLiteral(t *types.Basic, word string) (string, error) {
	word = leadingZeros().ReplaceAllString(word, "$1$2")
	if t.Info()&types.IsUnsigned != 0 {
		n, err := strconv.ParseUint(word, 0, bits(t))
		return strconv.FormatUint(n, 10), err
	}
	n, err := strconv.ParseInt(word, 0, bits(t))
	return strconv.FormatInt(n, 10), err
}

func floatLiteral(t *types.Basic, word string) (string, error) {
	f, err := strconv.ParseFloat(word, bits(t))
	if err == nil && (math.IsNaN(f) || math.IsInf(f, 0)) {
		err = strconv.ErrSyntax
	}
	expression := strconv.FormatFloat(f, 'g', -1, bits(t))
	if !strings.ContainsAny(expression, ".e") {
		expression += ".0" // or an untyped constant would turn into an integer
	}
	return expression, err
}
