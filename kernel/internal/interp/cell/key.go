package cell

import (
	"crypto/sha256"
	"fmt"
	"go/scanner"
	"go/token"
	"go/types"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text"
)

// Keys names types so that identical ones get the same key, even across cells,
// whose checks share no objects. A type that a cell declares is known by its
// name and its definition: declared again alike, it is the same type.
type Keys struct {
	known map[types.Type]string
	// isCompiled, if set, reports whether a declaration is under %%compile. That makes it another type.
	isCompiled func(token.Pos) bool
}

// Of returns a type's key.
func (k *Keys) Of(t types.Type) string {
	key, ok := k.known[t]
	if !ok {
		w := keyWriter{keys: k}
		w.write(t)
		key = w.String()
		k.Assign(t, key)
	}
	return key
}

// Assign sets the key of a type that the caller made.
func (k *Keys) Assign(t types.Type, key string) {
	if k.known == nil {
		k.known = map[types.Type]string{}
	}
	k.known[t] = key
}

// ownTypeKey matches the key of a type that a cell declares: see keyWriter.named.
var ownTypeKey = text.LazyRegexp(`([\pL_][\pL\pN_]*)(#[0-9a-f]{24}|@\d+)`)

// DeclaredTypes returns the names of the notebook's types in a key. It returns nil if
// the key has a function's own type, which may share its name with any other.
func DeclaredTypes(key string) (names []string) {
	if !strings.Contains(key, "#") {
		return nil
	}
	for _, match := range ownTypeKey().FindAllStringSubmatch(key, -1) {
		if match[2][0] == '@' {
			return nil
		}
		names = append(names, match[1])
	}
	return names
}

// IsOwn reports whether a cell declared the object.
func IsOwn(obj types.Object) bool { return obj.Pkg() != nil && obj.Pkg().Path() == packagePath }

const packagePath = "main"

type keyWriter struct {
	strings.Builder
	keys *Keys
	// expanded is set while writing a definition, and holds the types in it so far.
	expanded map[*types.Named]bool
}

func (w *keyWriter) list(open string, n int, item func(int), end string) {
	w.WriteString(open)
	for i := range n {
		item(i)
		w.WriteByte(';')
	}
	w.WriteString(end)
}

func (w *keyWriter) write(t types.Type) {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		w.WriteString(types.Typ[t.Kind()].Name())
	case *types.Pointer:
		w.WriteByte('*')
		w.write(t.Elem())
	case *types.Slice:
		w.WriteString("[]")
		w.write(t.Elem())
	case *types.Array:
		fmt.Fprintf(w, "[%d]", t.Len())
		w.write(t.Elem())
	case *types.Chan:
		fmt.Fprintf(w, "chan%d ", t.Dir())
		w.write(t.Elem())
	case *types.Map:
		w.WriteString("map[")
		w.write(t.Key())
		w.WriteByte(']')
		w.write(t.Elem())
	case *types.Struct:
		w.list("struct{", t.NumFields(), func(i int) {
			fmt.Fprintf(w, "%s %t %q ", t.Field(i).Id(), t.Field(i).Embedded(), t.Tag(i))
			w.write(t.Field(i).Type())
		}, "}")
	case *types.Tuple:
		w.list("(", t.Len(), func(i int) { w.write(t.At(i).Type()) }, ")")
	case *types.Signature:
		fmt.Fprintf(w, "func %t", t.Variadic())
		w.typeParams(t.TypeParams())
		w.write(t.Params())
		w.write(t.Results())
	case *types.Interface:
		w.list("interface{", t.NumMethods(), func(i int) {
			w.WriteString(t.Method(i).Id())
			w.write(t.Method(i).Type())
		}, "}")
		if !t.IsMethodSet() {
			w.list("{", t.NumEmbeddeds(), func(i int) { w.write(t.EmbeddedType(i)) }, "}")
		}
	case *types.Union:
		w.list("(", t.Len(), func(i int) {
			fmt.Fprint(w, t.Term(i).Tilde())
			w.write(t.Term(i).Type())
		}, ")")
	case *types.TypeParam:
		fmt.Fprintf(w, "$%d", t.Index())
	case *types.Named:
		w.named(t)
	}
}

func (w *keyWriter) typeParams(params *types.TypeParamList) {
	w.list("", params.Len(), func(i int) { w.write(params.At(i).Constraint()) }, "")
}

func (w *keyWriter) named(t *types.Named) {
	obj := t.Obj()
	key, known := w.keys.known[t]
	switch {
	case known && w.expanded == nil:
		w.WriteString(key)
	case t.TypeArgs().Len() > 0:
		w.named(t.Origin())
		w.list("[", t.TypeArgs().Len(), func(i int) { w.write(t.TypeArgs().At(i)) }, "]")
	case obj.Pkg() == nil:
		w.WriteString(obj.Name())
	case !IsOwn(obj):
		w.WriteString(obj.Pkg().Path() + "." + obj.Name())
	case obj.Parent() != obj.Pkg().Scope():
		fmt.Fprintf(w, "%s@%d", obj.Name(), obj.Pos())
	case w.expanded == nil:
		definition := keyWriter{keys: w.keys, expanded: map[*types.Named]bool{}}
		definition.named(t)
		key = obj.Name() + "#" + digest(definition.String())
		w.keys.Assign(t, key)
		w.WriteString(key)
	default:
		w.WriteString(obj.Name())
		if !w.expanded[t] {
			w.expanded[t] = true
			if w.WriteByte('='); w.keys.isCompiled != nil && w.keys.isCompiled(obj.Pos()) {
				w.WriteString("compiled ")
			}
			w.typeParams(t.TypeParams())
			w.write(t.Underlying())
		}
	}
}

// withoutLayout returns the tokens of some Go, which its comments and its spacing do not change.
func withoutLayout(source string) string {
	var tokens scanner.Scanner
	tokens.Init(token.NewFileSet().AddFile("", -1, len(source)), []byte(source), nil, 0)
	var words []string
	for _, kind, literal := tokens.Scan(); kind != token.EOF; _, kind, literal = tokens.Scan() {
		if last := len(words) - 1; kind == token.RBRACE && last >= 0 && words[last] == ";" {
			words = words[:last]
		}
		if !kind.IsLiteral() {
			literal = kind.String()
		}
		words = append(words, literal)
	}
	return strings.Join(words, " ")
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", sum[:12])
}
