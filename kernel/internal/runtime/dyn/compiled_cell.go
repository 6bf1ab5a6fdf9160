package dyn

import "reflect"

// compiledMethods holds the methods of the types of %%compile cells, which are native. Package
// reflect finds none that is unexported. It is filled in before any cell runs.
var compiledMethods = map[methodOf]compiledMethod{}

type methodOf struct {
	receiver reflect.Type
	name     string
}

type compiledMethod struct {
	signatureKey string
	function     reflect.Value
}

// AddCompiledMethod makes one of those known. The function takes the receiver first.
func AddCompiledMethod(name, signatureKey string, function reflect.Value) {
	compiledMethods[methodOf{function.Type().In(0), name}] = compiledMethod{signatureKey, function}
}

// NativeMethod returns the method of a native value as a function that takes the receiver first, or the zero Value.
func NativeMethod(x any, name string) reflect.Value {
	if m, ok := compiledMethodOf(x, name); ok {
		return m.function
	}
	m, _ := reflect.TypeOf(x).MethodByName(name)
	return m.Func
}

// CompiledPackage is the path of the package that has the cells under %%compile.
const CompiledPackage = "main"

// fieldOf returns a struct's field. That of a compiled cell's type can be used even if it is
// unexported, as that of any other cell's can.
func fieldOf(v reflect.Value, i int) reflect.Value {
	if v.Field(i).CanInterface() || !v.CanInterface() || v.Type().Field(i).PkgPath != CompiledPackage {
		return v.Field(i)
	}
	if !v.CanAddr() {
		copied := reflect.New(v.Type()).Elem()
		copied.Set(v)
		v = copied
	}
	return reflect.NewAt(v.Field(i).Type(), v.Field(i).Addr().UnsafePointer()).Elem()
}

func compiledMethodOf(x any, name string) (m compiledMethod, ok bool) {
	m, ok = compiledMethods[methodOf{reflect.TypeOf(x), name}]
	return m, ok
}
