package vm

import (
	"math"
	"reflect"
	"testing"

	"pgregory.net/rapid"
)

// runOnInts runs an op on a frame whose first slots hold the given ints, and returns
// what it leaves in the slot after them.
func runOnInts(makeOp func(dst Operand, args []Operand) Op, values ...int64) int64 {
	var slots record
	slots.add(reflect.TypeFor[Frame]())
	operands := make([]Operand, len(values)+1)
	for i := range operands {
		operands[i].Slot = slots.add(reflect.TypeFor[int64]())
	}
	f := as[Frame](reflect.New(slots.structType()).UnsafePointer())
	for i, v := range values {
		*At[int64](f, operands[i].Slot) = v
	}
	dst := operands[len(values)]
	makeOp(dst, operands)(nil)(f)
	return *At[int64](f, dst.Slot)
}

func TestDivisionByConstantAgreesWithGo(t *testing.T) {
	check := func(t rapid.TB, n, divisor int64) {
		for remainder, want := range map[bool]int64{false: n / divisor, true: n % divisor} {
			got := runOnInts(func(dst Operand, x []Operand) Op {
				return Division{Dst: dst, X: x[0], Divisor: divisor, Remainder: remainder}.Step
			}, n)
			if got != want {
				t.Fatalf("%d by %d, remainder %v: got %d, want %d", n, divisor, remainder, got, want)
			}
		}
		isMultiple := false
		runOnInts(func(_ Operand, x []Operand) Op {
			yes := &Label{step: Do(func(*Frame) { isMultiple = true })(nil)}
			test := IfMultiple(x[0].Slot, divisor, yes, &Label{step: EndProtect(nil)})(nil)
			return Do(func(f *Frame) { _, next := test(f); next(f) })
		}, n)
		if isMultiple != (n%divisor == 0) {
			t.Fatalf("is %d a multiple of %d? got %v", n, divisor, isMultiple)
		}
	}
	// A reciprocal is least exact for the largest dividends, just beside a multiple.
	checkEdges := func(t rapid.TB, divisor int64) {
		last := math.MaxInt64 / divisor * divisor
		for _, n := range []int64{0, 1, divisor - 1, divisor, last - 1, last, math.MaxInt64} {
			check(t, n, divisor)
			check(t, -n, divisor)
		}
		check(t, math.MinInt64, divisor)
	}
	for bit := 2; bit < 63; bit++ {
		for near := range int64(3) {
			checkEdges(t, 1<<bit-1+near)
		}
	}
	checkEdges(t, 2)
	checkEdges(t, math.MaxInt64)
	rapid.Check(t, func(t *rapid.T) {
		divisor := rapid.Int64Min(2).Draw(t, "divisor")
		checkEdges(t, divisor)
		check(t, rapid.Int64().Draw(t, "n"), divisor)
	})
}

func TestChainAgreesWithTwoSteps(t *testing.T) {
	apply := func(op Operator, x, y int64) int64 {
		return map[Operator]int64{Add: x + y, Subtract: x - y, Multiply: x * y}[op]
	}
	rapid.Check(t, func(t *rapid.T) {
		operator := rapid.SampledFrom([]Operator{Add, Subtract, Multiply})
		c := Chain{First: operator.Draw(t, "first"), Second: operator.Draw(t, "second"), Swapped: rapid.Bool().Draw(t, "swapped"), Kind: reflect.Int64}
		v := rapid.SliceOfN(rapid.Int64(), 3, 3).Draw(t, "operands")
		want := apply(c.Second, apply(c.First, v[0], v[1]), v[2])
		if c.Swapped {
			want = apply(c.Second, v[2], apply(c.First, v[0], v[1]))
		}
		got := runOnInts(func(dst Operand, x []Operand) Op {
			c.Dst, c.X, c.Y, c.Z = dst, x[0], x[1], x[2]
			return c.Step
		}, v...)
		if got != want {
			t.Fatalf("got %d, want %d", got, want)
		}
	})
}
