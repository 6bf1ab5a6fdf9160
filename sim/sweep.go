package sim

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim/internal/parallel"
	"github.com/sharkbook-go/sharkbook/sim/internal/table"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/column"
)

const maxSeeds = 10_000_000

// Sweep runs your own simulation for each seed from 0 to seeds-1, on all cores,
// and returns what it found as a table, in the order of the seeds:
//
//	sim.Sweep(1000, func(seed int) result { ... })
//
// simulate is a function from a seed to a struct, which becomes a row as in
// [NewTable]. It may instead return a pointer to a struct, or, for several rows,
// a slice of either or a *Table. The table starts with a column seed, unless the
// rows have their own. The seed may also be an int64 or a uint64, as math/rand takes.
//
// Calls run at the same time, so simulate must take all its chance from the seed
// and change nothing outside itself. The table is then the same on any number of
// cores. A panic in it ends the sweep, with an error that names the seed.
//
// There may be up to 10 million seeds. If several panic, the error names the lowest.
func Sweep(seeds int, simulate any) *Table {
	t, err := SweepContext(context.Background(), seeds, simulate)
	if err != nil {
		panic(err)
	}
	return t
}

// SweepContext is Sweep, but returns an error rather than panic, and starts no
// more calls once ctx is done. It reports to the hook of [WithProgress].
func SweepContext(ctx context.Context, seeds int, simulate any) (*Table, error) {
	f := reflect.ValueOf(simulate)
	if !isFuncOf[int](f) && !isFuncOf[int64](f) && !isFuncOf[uint64](f) {
		return nil, errorf("Sweep needs a function from a seed to a struct, such as func(seed int) result, not %s", describeArgument(f))
	}
	if seeds < 1 || seeds > maxSeeds {
		return nil, errorf("the number of seeds must be from 1 to %d, not %d", maxSeeds, seeds)
	}
	worker := func(ctx context.Context, from, to int) (*sweepRows, error) {
		rows := new(sweepRows)
		for seed := from; seed < to; seed++ {
			if ctx.Err() != nil {
				return nil, context.Cause(ctx)
			}
			args := []reflect.Value{reflect.ValueOf(seed).Convert(f.Type().In(0))}
			err := parallel.Catch(
				func() error { return rows.add(seed, f.Call(args)[0]) },
				func(err error) error { return errorf("seed %d: %v", seed, err) })
			if err != nil {
				return nil, err
			}
		}
		rows.flush()
		return rows, nil
	}
	var tables []*Table
	var seedOfRow column.Builder
	err := parallel.Run(ctx, seeds, func() parallel.Worker[*sweepRows] { return worker }, func(rows *sweepRows) error {
		tables = append(tables, rows.tables...)
		for _, seed := range rows.seeds {
			seedOfRow.AppendInt(seed)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	t := stack(tables)
	if !slices.ContainsFunc(t.names, func(name string) bool { return strings.EqualFold(name, "seed") }) {
		t.len, t.names, t.columns = seedOfRow.Len(), slices.Insert(t.names, 0, "seed"), slices.Insert(t.columns, 0, seedOfRow.Column())
	}
	return t, nil
}

// sweepRows collects what a simulation returned for some seeds.
type sweepRows struct {
	seeds   []int // of each row
	tables  []*Table
	builder *table.Builder // for the rows since the last table
	rowType reflect.Type   // that builder takes
}

func (r *sweepRows) add(seed int, result reflect.Value) error {
	if result.Kind() == reflect.Interface {
		result = result.Elem()
	}
	if !result.IsValid() {
		return errorf("the function returned nil, not a struct")
	}
	if t, ok := reflect.TypeAssert[*Table](result); ok && t != nil {
		r.flush()
		r.tables, r.seeds = append(r.tables, t), append(r.seeds, slices.Repeat([]int{seed}, t.len)...)
		return nil
	} else if ok {
		return nil
	}
	rowType, rows := result.Type(), []reflect.Value{result}
	if result.Kind() == reflect.Slice || result.Kind() == reflect.Array {
		rowType, rows = rowType.Elem(), lists.Of(result.Len(), result.Index)
	}
	if rowType != r.rowType {
		r.flush()
		var ok bool
		if r.builder, ok = table.NewBuilder(rowType, 0); !ok {
			return errorf("the function must return a struct, whose fields name the columns, not %s", result.Type())
		}
		r.rowType = rowType
	}
	for _, row := range rows {
		r.builder.Append(row)
		r.seeds = append(r.seeds, seed)
	}
	return nil
}

func (r *sweepRows) flush() {
	if r.builder != nil {
		r.tables = append(r.tables, newTable(r.builder.Data()))
	}
	r.builder, r.rowType = nil, nil
}
