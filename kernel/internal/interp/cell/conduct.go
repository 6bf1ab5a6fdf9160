package cell

// This file says what libraries' functions do. Of one that it does not know, it takes it
// that it may change and keep all that it is given, and call any of its methods.

import (
	"go/types"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/record"
)

const ourModule = "github.com/sharkbook-go/sharkbook/"

// The methods by which a value is printed, and by which it is shown or drawn.
var (
	printMethods = strings.Fields("Error Format GoString String")
	showMethods  = append(strings.Fields(`At Bands Bounds Caption ColorModel Dims Display Frame FrameAt HTML JPEG Latex Len Markdown
		PNG SVG SimpleRender Story Table`), printMethods...)
)

// Each of these lists the starts of full names, in which a method is path.Type.Method.
const (
	// onlyReads change none of their arguments, and changesFirst only that one.
	onlyReads = `bytes.Co bytes.Cut bytes.Equal bytes.Fields bytes.Has bytes.Index bytes.Join bytes.New bytes.Split bytes.Trim
		bytes.Buffer.Len bytes.Buffer.String bufio.New bufio.Scanner.Err bufio.Scanner.Text cmp. container/list.Element.
		container/list.List.Back container/list.List.Front container/list.List.Len encoding/json.Marshal errors.Is errors.Join
		fmt.Errorf fmt.Print fmt.Sprint gonum.org/v1/gonum/floats.Max gonum.org/v1/gonum/floats.Min
		gonum.org/v1/gonum/floats.Sum gonum.org/v1/gonum/stat.Correlation
		gonum.org/v1/gonum/stat.LinearRegression gonum.org/v1/gonum/stat.Mean gonum.org/v1/gonum/stat.Quantile
		gonum.org/v1/gonum/stat.StdDev gonum.org/v1/gonum/stat.Variance hash/crc32.Checksum crypto/md5.Sum crypto/sha log.Print
		maps.All maps.Clone maps.Collect maps.Equal maps.Keys maps.Values math/big.Int.BitLen math/big.Int.Cmp math/big.Int.Float64
		math/big.Int.Int64 math/big.Int.Sign math/big.Int.String math/big.Int.Text math/rand.New math/rand/v2.New os.WriteFile
		slices.All slices.Backward slices.BinarySearch slices.Chunk slices.Clone slices.Collect
		slices.Compare slices.Concat slices.Contains slices.Equal slices.Index slices.IsSorted slices.Max slices.Min slices.Repeat
		slices.Sorted slices.Values sort.Find sort.Float64sAreSorted sort.IntsAreSorted sort.IsSorted sort.Search
		sort.SliceIsSorted sort.StringsAreSorted strings.Builder.Len strings.Builder.String strings.Join strings.New`
	// onlyLooks change nothing, and call none of their arguments' methods and functions either.
	onlyLooks = `reflect.DeepEqual reflect.Indirect reflect.TypeOf reflect.ValueOf reflect.Value.Bool reflect.Value.Can reflect.Value.Cap
		reflect.Value.Elem reflect.Value.Field reflect.Value.Float reflect.Value.Index reflect.Value.Int reflect.Value.Is
		reflect.Value.Kind reflect.Value.Len reflect.Value.MapIndex reflect.Value.MapKeys reflect.Value.Num reflect.Value.String
		reflect.Value.Type reflect.Value.Uint reflect.Type. sync.OnceFunc sync.OnceValue`
	changesFirst = `bufio.Writer.Write bytes.Buffer.Write container/heap.Push container/list.List.Push encoding/binary.Write
		encoding/csv.Writer.Write encoding/gob.Encoder.Encode encoding/json.Encoder.Encode fmt.Fprint maps. math/big.
		os.File.Write slices. sort. strings.Builder.Write`
	// changesMore are the exceptions among those.
	changesMore = `bytes.Buffer.WriteTo math/big.Float.Int math/big.Float.MantExp math/big.Float.Rat math/big.Int.Append
		math/big.Int.DivMod math/big.Int.FillBytes math/big.Int.GCD math/big.Int.QuoRem math/big.Int.Rand os.File.WriteTo`
	// keepsNone put no argument into another, though they change some.
	keepsNone = `bufio.Writer.Write bytes.Buffer.Write encoding/binary.Write encoding/csv.Writer.Write encoding/gob.Encoder.Encode
		encoding/json.Encoder.Encode fmt. math/big. math/rand os.File. sort. strings.`
	// shallow change only the slice or the map itself, and not what its elements point to.
	shallow = "maps. slices. sort.Float64s sort.Ints sort.Slice sort.Strings"
	// copies return a new slice or map.
	copies = "bytes.Clone maps.Clone maps.Collect slices.Clone slices.Collect slices.Concat slices.Repeat slices.Sorted"

	varies = `crypto/rand. hash/maphash. math/rand/v2. net os.CreateTemp os.Getpid os.MkdirTemp io/ioutil.Temp runtime. time.Now
		time.Since time.Until time.After time.Tick time.NewTi`
	configures = `context.AfterFunc flag. image.RegisterFormat log.Default log.Set log/slog.SetDefault log/slog.SetLogLoggerLevel
		mime.AddExtensionType net.Listen net/http.Handle net/http.ListenAndServe os.Chdir os.Clearenv os.Setenv os.Unsetenv
		regexp.Regexp.Longest regexp.Regexp.UnmarshalText runtime.GOMAXPROCS time.AfterFunc`
	// usesProcess may use what the process was given, such as the writer of log.SetOutput.
	usesProcess = "log. log/slog. net/http."
)

// A conduct is what a library's function does.
type conduct struct {
	acts record.Acts
	// state is the state outside that it uses, or "".
	state string
	// methods are those of its arguments that it may call.
	methods []string
	// callsValues says that it may call the functions in them.
	callsValues bool
	// scans says that it reads standard input without being given it.
	scans bool
	// changed is how many of its arguments it may change, with a receiver first.
	changed                      int
	keeps, shallow, copies, ours bool
}

// writes reports whether the function may change an argument. Ours change only their
// receiver, and what they are given as an interface with methods, such as a writer.
func (c conduct) writes(fn *types.Func, argument int) bool {
	if !c.ours || argument < c.changed {
		return argument < c.changed
	}
	parameters := Parameters(fn.Signature())
	if len(parameters) == 0 {
		return false
	}
	t, isInterface := parameters[min(argument, len(parameters)-1)].Type().Underlying().(*types.Interface)
	return isInterface && t.NumMethods() > 0
}

func (r *flowReader) conductOf(fn *types.Func) conduct {
	const all = 1 << 30
	name := strings.NewReplacer("(", "", "*", "", ")", "").Replace(fn.Origin().FullName())
	c := conduct{
		methods: []string{record.AnyMethod}, callsValues: true, changed: all, ours: strings.HasPrefix(name, ourModule),
		keeps: !hasAnyPrefix(name, keepsNone), shallow: hasAnyPrefix(name, shallow), copies: hasAnyPrefix(name, copies),
		scans: strings.HasPrefix(name, "fmt.Scan"),
	}
	isMethod := fn.Signature().Recv() != nil
	switch {
	case IsOwn(fn) || fn.Pkg() == nil: // the method of an interface
		c.methods, c.callsValues = nil, false
		return c
	case c.ours:
		if c.changed, c.methods = 0, showMethods; isMethod && hasPointerReceiver(fn) {
			c.changed = 1
		}
	case !r.scope.library.IsBuiltIn(fn.Pkg().Path()):
		c.acts, c.state = record.Escapes|record.Starts, record.Packages
		return c
	case name == "sync.WaitGroup.Go":
		c.acts = record.Starts
		return c
	case hasAnyPrefix(name, onlyLooks) && fn.Name() != "FieldByNameFunc":
		c.changed, c.methods, c.callsValues = 0, nil, false
	case hasAnyPrefix(name, onlyReads):
		c.changed = 0
	case hasAnyPrefix(name, changesFirst) && !hasAnyPrefix(name, changesMore):
		c.changed = 1
	}
	if strings.HasPrefix(name, "fmt.") && !strings.Contains(strings.ToLower(name), "scan") {
		c.methods, c.callsValues = append(slices.Clip(printMethods), "Write"), false
	} else if hasAnyPrefix(name, "maps. slices. sort.Slice strings.") {
		c.methods = nil
	}
	if !isMethod || hasAnyPrefix(name, "net regexp") {
		c.acts = actsOf(name)
	}
	if c.acts&record.Configures != 0 || !isMethod && hasAnyPrefix(name, usesProcess) {
		c.state = record.Process
		c.keeps = c.acts&record.Configures != 0
	}
	return c
}

// actsOf returns what a built-in package's function does to the world outside.
func actsOf(name string) record.Acts {
	switch {
	case name == "math/rand.Seed":
		return record.Seeds | record.Configures
	case hasAnyPrefix(name, "math/rand.New math/rand/v2.New"):
		return 0
	case strings.HasPrefix(name, "math/rand."):
		return record.Draws
	case hasAnyPrefix(name, "os/exec. os.StartProcess os.OpenRoot os.OpenInRoot os.CopyFS"):
		return record.Escapes
	case hasAnyPrefix(name, configures):
		return record.Configures | record.Varies
	case hasAnyPrefix(name, varies):
		return record.Varies
	}
	return 0
}
