package library

import "reflect"

// Variables returns a pointer to each exported variable of each package, by a name such as
// io/fs.ErrExist.
func (l *Library) Variables() map[string]reflect.Value {
	variables := map[string]reflect.Value{}
	for path, load := range l.symbols {
		for name, member := range load().values {
			if v := reflect.ValueOf(member); v.Kind() == reflect.Pointer {
				variables[path+"."+name] = v
			}
		}
	}
	return variables
}
