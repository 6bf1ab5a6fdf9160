package solution

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// javaFlags are the judge's, and then those that make a short run cheap. A JVM
// that does not know one ignores it.
var javaFlags = []string{
	"-Xss64m", "-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=1", "-DBOJ=1",
	"-XX:+IgnoreUnrecognizedVMOptions", "-XX:-UsePerfData", "-Xshare:auto",
	"-XX:+UseG1GC", // no other collector maps the objects of an archive
	// The quick compiler only, and only for code that is hotter than the JVM's start-up.
	"-XX:TieredStopAtLevel=1", "-XX:Tier3InvocationThreshold=2000", "-XX:Tier3MinInvocationThreshold=1000", "-XX:Tier3CompileThreshold=10000",
	"-Xlog:disable", // or the JVM's warnings would go to standard output
}

func compileJava(ctx context.Context, b *build) ([]string, error) {
	javac, java, classes := b.tools[0], b.tools[1], b.path("classes")
	if err := errors.Join(b.writeSource(b.source.Text), os.Mkdir(classes, 0o700)); err != nil {
		return nil, err
	}
	cmd := exec.Command(javac, "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-Dfile.encoding=UTF-8",
		"-encoding", "UTF-8", "-nowarn", "-XDstringConcat=inline", "-cp", "classes", "-d", "classes", b.file)
	if _, err := b.compile(ctx, cmd); err != nil {
		return nil, err
	}
	if _, err := os.Stat(filepath.Join(classes, "Main.class")); err != nil {
		return nil, compileError(b.lang.Sprintf("%s: a solution needs a class named Main, and no package line", b.source.Name))
	}
	if err := writeJar(b.path("main.jar"), classes); err != nil {
		return nil, err
	}
	command := func(flags ...string) []string {
		return slices.Concat([]string{java}, javaFlags, flags, []string{"-cp", "main.jar", "Main"})
	}

	// A JVM spends most of a short run loading classes. One run lists those that it
	// loads, and they are saved for the others to map, which works only with a jar.
	const archive = "-XX:SharedArchiveFile=main.jsa"
	for _, args := range [][]string{
		command("-XX:DumpLoadedClassList=main.list"),
		command("-XX:SharedClassListFile=main.list", archive, "-Xshare:dump"),
	} {
		cmd = exec.Command(args[0], args[1:]...)
		cmd.Dir, cmd.Stdin = b.dir, strings.NewReader(b.firstInput)
		if _, err := execute(ctx, cmd, timeLimit{cpu: DefaultLimit, short: true}, io.Discard, io.Discard); err != nil {
			return command(), nil // the check meets any fault of the solution's, and reports it
		}
	}
	return command(archive), nil
}

func writeJar(name, dir string) error {
	var jar bytes.Buffer
	w := zip.NewWriter(&jar)
	if err := errors.Join(w.AddFS(os.DirFS(dir)), w.Close()); err != nil {
		return err
	}
	return os.WriteFile(name, jar.Bytes(), 0o600)
}
