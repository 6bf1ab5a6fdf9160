package vm

import "reflect"

type realNumber interface{ integer | float32 | float64 }

// Widen returns the op that extends an integer of fewer bits to 64. Narrowing takes
// no step: the low bytes come first.
func Widen(from reflect.Kind, dst Slot, src Operand) Op {
	return func(next Step) Step {
		switch from {
		case reflect.Int8:
			return convert[int8, int64](dst, src, next)
		case reflect.Int16:
			return convert[int16, int64](dst, src, next)
		case reflect.Int32:
			return convert[int32, int64](dst, src, next)
		case reflect.Uint8:
			return convert[uint8, int64](dst, src, next)
		case reflect.Uint16:
			return convert[uint16, int64](dst, src, next)
		}
		return convert[uint32, int64](dst, src, next)
	}
}

// ToFloat returns the op that converts an integer of 64 bits to a float.
func ToFloat(to reflect.Kind, unsigned bool, dst Slot, src Operand) Op {
	return func(next Step) Step {
		switch {
		case to == reflect.Float32 && unsigned:
			return convert[uint64, float32](dst, src, next)
		case to == reflect.Float32:
			return convert[int64, float32](dst, src, next)
		case unsigned:
			return convert[uint64, float64](dst, src, next)
		}
		return convert[int64, float64](dst, src, next)
	}
}

// FromFloat returns the op that converts a float to another kind of real number.
// Each pair has its own step, as what a value out of range gives depends on both.
func FromFloat(from, to reflect.Kind, dst Slot, src Operand) Op {
	return func(next Step) Step {
		if from == reflect.Float32 {
			return fromFloat[float32](to, dst, src, next)
		}
		return fromFloat[float64](to, dst, src, next)
	}
}

func fromFloat[F float32 | float64](to reflect.Kind, dst Slot, src Operand, next Step) Step {
	switch to {
	case reflect.Int8:
		return convert[F, int8](dst, src, next)
	case reflect.Int16:
		return convert[F, int16](dst, src, next)
	case reflect.Int32:
		return convert[F, int32](dst, src, next)
	case reflect.Int, reflect.Int64:
		return convert[F, int64](dst, src, next)
	case reflect.Uint8:
		return convert[F, uint8](dst, src, next)
	case reflect.Uint16:
		return convert[F, uint16](dst, src, next)
	case reflect.Uint32:
		return convert[F, uint32](dst, src, next)
	case reflect.Float32:
		return convert[F, float32](dst, src, next)
	case reflect.Float64:
		return convert[F, float64](dst, src, next)
	}
	return convert[F, uint64](dst, src, next)
}

//go:noinline
func convert[From, To realNumber](dst Slot, src Operand, next Step) Step {
	return func(f *Frame) (*Frame, Step) {
		*(*To)(f.Address(dst)) = To(*(*From)(src.at(f)))
		return f, next
	}
}
