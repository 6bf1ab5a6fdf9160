package modules

// An imported package is compiled with a few of its expressions wrapped in calls of
// package hook. That changes nothing for values of compiled types, and moves no line.

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/shim"
)

// The names that a rewritten file gains.
const (
	hookName    = "_sharkbook"
	operandName = "_sharkbookOperand"
)

// A rewriter collects the edits to one file.
type rewriter struct {
	file       *token.File
	source     []byte
	info       *types.Info
	readsStdin bool          // whether the package mentions standard input
	tellsFiles bool          // whether to tell of the files that it uses
	deferred   *ast.CallExpr // of the latest defer statement
	// askedForMethods is the latest x in an expression such as x.MethodByName.
	askedForMethods ast.Expr
	edits           []edit
	asserted        []types.Type // the interfaces that it asserts values to
}

type edit struct {
	start, end token.Pos
	text       string
}

// rewrite returns the new source of the file, or nil if it needs no change.
func (r *rewriter) rewrite(file *ast.File) []byte {
	ast.Inspect(file, r.visit)
	if r.edits == nil {
		return nil
	}
	return r.apply(file)
}

// apply returns the source with the edits made, and with package hook imported.
func (r *rewriter) apply(file *ast.File) []byte {
	r.insert(file.Name.End(), fmt.Sprintf("; import %s %q", hookName, ourModule+"/"+hookPackage))
	slices.SortStableFunc(r.edits, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	var result []byte
	done := 0
	for _, e := range r.edits {
		start, end := r.file.Offset(e.start), r.file.Offset(e.end)
		result = append(append(result, r.source[done:start]...), e.text...)
		if at := r.file.Position(e.end); strings.Contains(e.text+string(r.source[start:end]), "\n") {
			result = fmt.Appendf(result, "/*line :%d:%d*/", at.Line, max(at.Column, 1))
		}
		done = end
	}
	return append(result, r.source[done:]...)
}

func (r *rewriter) replace(start, end token.Pos, text string) {
	r.edits = append(r.edits, edit{start, end, text})
}

func (r *rewriter) insert(at token.Pos, text string) { r.replace(at, at, text) }

// wrap makes e the first argument of a hook.
func (r *rewriter) wrap(e ast.Expr, hook, more string) { r.wrapIn(e, hookName+"."+hook, more) }

// wrapIn is wrap for any function.
func (r *rewriter) wrapIn(e ast.Expr, function, more string) {
	r.insert(e.Pos(), function+"(")
	r.edits = slices.Insert(r.edits, 0, edit{e.End(), e.End(), more + ")"}) // An inner call closes first.
}

func (r *rewriter) text(n ast.Node) string {
	return string(r.source[r.file.Offset(n.Pos()):r.file.Offset(n.End())])
}

func (r *rewriter) visit(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.TypeAssertExpr:
		if n.Type != nil && r.misjudges(n.Type) {
			_, hasOK := r.info.TypeOf(n).(*types.Tuple)
			r.wrap(n.X, "Operand", fmt.Sprintf(", (*(%s))(nil), %t", r.text(n.Type), !hasOK))
		}
	case *ast.TypeSwitchStmt:
		r.typeSwitch(n)
	case *ast.CallExpr:
		r.call(n)
		r.typeVerbs(n)
		r.fileCall(n)
	case *ast.DeferStmt:
		r.deferred = n.Call
	case *ast.SelectorExpr:
		if strings.Contains(n.Sel.Name, "Method") || n.Sel.Name == "Implements" {
			r.askedForMethods = n.X
		}
	case *ast.AssignStmt:
		if field, ok := n.Lhs[0].(*ast.SelectorExpr); ok && field.Sel.Name == "Stdin" && r.nameOf(n.Rhs[0]) == "os.Stdin" {
			r.wrap(n.Rhs[0], "ShareFile", "")
		}
	}
	return true
}

// misjudges reports whether an assertion to the type could go wrong for a dyn.Box.
func (r *rewriter) misjudges(asserted ast.Expr) bool {
	t := r.info.TypeOf(asserted)
	if t == nil {
		return false
	}
	if iface, ok := t.Underlying().(*types.Interface); ok && iface.NumMethods() > 0 {
		r.asserted = append(r.asserted, t)
		return true
	}
	_, isParameter := types.Unalias(t).(*types.TypeParam)
	return isParameter || shim.Boxed(t)
}

// typeSwitch makes a switch on conditions of a type switch that has such a case:
//
//	switch v := x.(type) {     switch operand := x; {
//	case T:                    case (operand is a T): v := operand.(T); _ = v;
func (r *rewriter) typeSwitch(s *ast.TypeSwitchStmt) {
	var clauses []*ast.CaseClause
	var cases []ast.Expr
	for _, statement := range s.Body.List {
		if clause, ok := statement.(*ast.CaseClause); ok {
			clauses, cases = append(clauses, clause), append(cases, clause.List...)
		}
	}
	if !slices.ContainsFunc(cases, r.misjudges) {
		return
	}
	variable, guard := "_", ast.Expr(nil)
	switch assign := s.Assign.(type) {
	case *ast.AssignStmt:
		variable, guard = r.text(assign.Lhs[0]), assign.Rhs[0]
	case *ast.ExprStmt:
		guard = assign.X
	}
	operand, header := guard.(*ast.TypeAssertExpr).X, operandName+" := "
	if s.Init != nil { // A switch has room for one statement.
		header = "{ default: switch " + header
		r.insert(s.End(), "}")
	}
	r.replace(s.Assign.Pos(), operand.Pos(), header)
	r.replace(operand.End(), s.Assign.End(), ";")
	for _, clause := range clauses {
		value := operandName
		for _, t := range clause.List {
			if r.info.Types[t].IsNil() {
				r.replace(t.Pos(), t.End(), operandName+" == nil")
				continue
			}
			assertion := fmt.Sprintf("%s.(%s)", operandName, r.text(t))
			if r.misjudges(t) {
				assertion = fmt.Sprintf("%s.Operand(%s, (*(%s))(nil), false).(%[3]s)", hookName, operandName, r.text(t))
			}
			r.replace(t.Pos(), t.End(), fmt.Sprintf("func() (%sOK bool) { _, %[1]sOK = %s; return }()", hookName, assertion))
			if len(clause.List) == 1 {
				value = assertion
			}
		}
		if variable != "_" {
			r.insert(clause.Colon+1, fmt.Sprintf("%s := %s; _ = %[1]s;", variable, value))
		}
	}
}

var formatVerb = text.LazyRegexp(`%[-+# 0-9.]*[^-+# 0-9.]`)

// typeVerbs wraps the interfaces that a function like Printf prints with %T.
func (r *rewriter) typeVerbs(call *ast.CallExpr) {
	signature, ok := r.info.TypeOf(call.Fun).(*types.Signature)
	if !ok || !signature.Variadic() || call.Ellipsis.IsValid() {
		return
	}
	first := signature.Params().Len() - 1
	if first < 1 || first >= len(call.Args) || !types.AssignableTo(types.NewSlice(types.NewInterfaceType(nil, nil)), signature.Params().At(first).Type()) {
		return
	}
	args := call.Args[first:]
	for _, verb := range formatVerb().FindAllString(r.constantText(call.Args[first-1]), -1) {
		if len(args) == 0 || strings.ContainsAny(verb, "*[") {
			return
		}
		if t := r.info.TypeOf(args[0]); strings.HasSuffix(verb, "T") && t != nil && types.IsInterface(t) {
			r.wrap(args[0], "Typed", "")
		}
		if verb != "%%" {
			args = args[1:]
		}
	}
}

func (r *rewriter) call(call *ast.CallExpr) {
	var sought types.Type // by package errors
	switch generic, _ := call.Fun.(*ast.IndexExpr); {
	case call == r.deferred: // Its hook would run at once.
	case r.info.Types[call.Fun].IsBuiltin() && r.text(call.Fun) == "recover":
		r.wrap(call, "Recovered", "")
	case r.nameOf(call.Fun) == "reflect.TypeOf":
		if t := r.info.TypeOf(call.Args[0]); t != nil && types.IsInterface(t) && call != r.askedForMethods {
			r.wrap(call.Args[0], "Typed", "")
		}
	case r.nameOf(call.Fun) == "errors.As" && len(call.Args) == 2:
		if pointer, ok := r.info.TypeOf(call.Args[1]).(*types.Pointer); ok {
			sought = pointer.Elem()
		}
	case generic != nil && r.nameOf(generic.X) == "errors.AsType":
		sought = r.info.TypeOf(generic.Index)
	default:
		r.stdinCall(call)
	}
	if sought != nil && types.IsInterface(sought) && !types.AssignableTo(types.Universe.Lookup("error").Type(), sought) {
		if _, isParameter := sought.(*types.TypeParam); !isParameter {
			r.wrap(call.Args[0], "Searched", "")
		}
	}
}

// stdinCall wraps a call that may buffer standard input, or that opens it again.
func (r *rewriter) stdinCall(call *ast.CallExpr) {
	if !r.readsStdin || len(call.Args) == 0 {
		return
	}
	switch r.nameOf(call.Fun) {
	case "bufio.NewReader", "bufio.NewReaderSize":
		r.wrap(call, "Reader", "")
	case "bufio.NewScanner":
		r.wrap(call, "Scanner", "")
	case "os.Open", "os.OpenFile", "os.ReadFile", "io/ioutil.ReadFile":
		if r.constantText(call.Args[0]) == "/dev/stdin" {
			r.wrap(call.Args[0], "ShareName", "")
		}
	case "os.NewFile":
		if descriptor := r.text(call.Args[0]); len(call.Args) == 2 && (descriptor == "0" || strings.Contains(descriptor, "Stdin")) {
			r.wrap(call.Args[1], "ShareName", "")
		}
	}
}

// fileCall wraps each name of a file in a call that uses some.
func (r *rewriter) fileCall(call *ast.CallExpr) {
	if !r.tellsFiles {
		return
	}
	fn, ok := typeutil.Callee(r.info, call).(*types.Func)
	if !ok || fn.Pkg() == nil {
		return
	}
	if fn.FullName() == "os.OpenFile" {
		r.wrap(call.Fun, "OpenFile", "")
		return
	}
	n := 0
	for _, arg := range call.Args {
		use, isFile := shim.PackageFileUse(fn, n)
		switch t := r.info.TypeOf(arg); {
		case !isFile || t == nil:
		case types.Identical(t, types.Typ[types.String]):
			r.wrap(arg, "File", fmt.Sprint(", ", use))
			n++
		case types.Identical(t, types.NewSlice(types.Typ[types.String])):
			r.wrap(arg, "Files", fmt.Sprint(", ", use))
		}
	}
}

// nameOf returns the path and the name of the package's member that e selects, or "".
func (r *rewriter) nameOf(e ast.Expr) string {
	if selector, ok := e.(*ast.SelectorExpr); ok {
		if obj := r.info.Uses[selector.Sel]; obj != nil && obj.Pkg() != nil && obj.Parent() == obj.Pkg().Scope() {
			return obj.Pkg().Path() + "." + obj.Name()
		}
	}
	return ""
}

func (r *rewriter) constantText(e ast.Expr) string {
	if value := r.info.Types[e].Value; value != nil && value.Kind() == constant.String {
		return constant.StringVal(value)
	}
	return ""
}
