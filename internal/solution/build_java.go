package solution

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/solution/excerpt"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// javaFlags are the judge's, and then those that make a short run cheap. A JVM
// that does not know one ignores it.
var javaFlags = []string{
	"-Xss512m", "-XX:+UseSerialGC", "-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=1", "-DBOJ=1",
	"-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8", // Since Java 19, these would follow the locale.
	"-XX:+IgnoreUnrecognizedVMOptions", "-XX:-UsePerfData", "-Xshare:auto",
	// Compile only code that is hotter than the JVM's start-up.
	"-XX:Tier3InvocationThreshold=2000", "-XX:Tier3MinInvocationThreshold=1000", "-XX:Tier3CompileThreshold=10000",
	"-Xlog:disable", // or the JVM's warnings would go to standard output
}

// javaHeap is the judge's, in MB.
const javaHeap = 1920

var javaClassOrMain = text.LazyRegexp(`(?m)^\s*(public\s+)?(?:final\s+)?class\s+([\pL_$][\pL\pN_$]*)|\bvoid\s+main\s*\(`)

// mainClass returns the class that a source is meant to be run by, and its line: the outer class
// that is public, or else that has main. It returns "Main" if it finds neither.
func mainClass(source string) (name string, line int) {
	code := excerpt.ReplaceComments("java", source, excerpt.Blank)
	name, line = "Main", 1
	outer, outerLine, depth, counted := name, line, 0, 0
	for _, at := range javaClassOrMain().FindAllStringSubmatchIndex(code, -1) {
		depth, counted = depth+strings.Count(code[counted:at[0]], "{")-strings.Count(code[counted:at[0]], "}"), at[0]
		if at[4] < 0 {
			name, line = outer, outerLine
		} else if depth == 0 {
			if outer, outerLine = code[at[4]:at[5]], 1+strings.Count(code[:at[4]], "\n"); at[2] >= 0 {
				return outer, outerLine
			}
		}
	}
	return name, line
}

func compileJava(ctx context.Context, b *build) ([]string, error) {
	javac, java, classes := b.tools[0], b.tools[1], b.path("classes")
	class := "Main"
	found, line := mainClass(b.source.Text)
	if b.isHelper {
		class, b.file = found, found+".java"
	}
	if err := errors.Join(b.writeSource(b.source.Text), os.Mkdir(classes, 0o700)); err != nil {
		return nil, err
	}
	cmd := exec.Command(javac, "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-Dfile.encoding=UTF-8",
		"-encoding", "UTF-8", "-nowarn", "-XDstringConcat=inline", "-cp", "classes", "-d", "classes", b.file)
	_, err := b.compile(ctx, cmd)
	_, missing := os.Stat(filepath.Join(classes, class+".class"))
	switch _, refused := errors.AsType[*judge.Failure](err); {
	case found != class && (refused || err == nil && missing != nil):
		return nil, compileError(b.lang.Sprintf("%s:%d: the class is named %s, and the judge runs only Main. Write: public class Main", b.source.Name, line, found))
	case err != nil:
		return nil, err
	case missing != nil:
		return nil, compileError(b.lang.Sprintf("%s: a solution needs a class named Main, and no package line", b.source.Name))
	}
	if err := writeJar(b.path("main.jar"), classes); err != nil {
		return nil, err
	}
	// The first size would otherwise follow the machine's memory, and garbage alone might pass the limit.
	sizes := []string{fmt.Sprintf("-Xms%dm", min(b.memory/2, 256)), fmt.Sprintf("-Xmx%dm", max(javaHeap, b.memory/2))}
	command := func(flags ...string) []string {
		return slices.Concat([]string{java}, javaFlags, sizes, flags, []string{"-cp", "main.jar", class})
	}

	// A JVM spends most of a short run loading classes. One run lists those that it
	// loads, and they are saved for the others to map, which works only with a jar.
	const archive = "-XX:SharedArchiveFile=main.jsa"
	const listClasses = "-XX:DumpLoadedClassList=main.list"
	messages, ok := b.rehearse(ctx, command(listClasses))
	if !ok && strings.Contains(messages, "unable to create native thread") {
		// Each of a JVM's dozen threads reserves a whole stack, which not every system allows. Main's stays as large.
		sizes = append(sizes, "-XX:ThreadStackSize=16384") // in KB
		_, ok = b.rehearse(ctx, command(listClasses))
	}
	if ok {
		_, ok = b.rehearse(ctx, command("-XX:SharedClassListFile=main.list", archive, "-Xshare:dump"))
	}
	if !ok {
		return command(), nil // the check meets any fault of the solution's, and reports it
	}
	return command(archive), nil
}

// rehearse runs a command on the first input, and returns what it printed, and whether it ended well.
func (b *build) rehearse(ctx context.Context, args []string) (messages string, ok bool) {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Stdin = b.dir, strings.NewReader(b.firstInput)
	stdout, stderr := &capture{limit: maxOutput}, &capture{limit: maxOutput}
	_, err := execute(ctx, cmd, limits{cpu: DefaultLimit, short: true, memory: b.memory}, nil, stdout, stderr)
	output, _ := stdout.text()
	messages, _ = stderr.text()
	return output + messages, err == nil
}

func writeJar(name, dir string) error {
	var jar bytes.Buffer
	w := zip.NewWriter(&jar)
	if err := errors.Join(w.AddFS(os.DirFS(dir)), w.Close()); err != nil {
		return err
	}
	return os.WriteFile(name, jar.Bytes(), 0o600)
}
