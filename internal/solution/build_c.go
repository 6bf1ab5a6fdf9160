package solution

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"runtime"

	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// temporaryObject matches the name, different each time, that a linker's message
// gives the compiled source.
var temporaryObject = text.LazyRegexp(`\S*[/\\](cc|main-)\w{6}\.o\b`)

// compileC returns the build of C or C++, for a flag that names the standard.
func compileC(standard string) func(context.Context, *build) ([]string, error) {
	return func(ctx context.Context, b *build) ([]string, error) {
		if err := b.writeSource(b.source.Text); err != nil {
			return nil, err
		}
		args := []string{b.file, "-o", b.binary(), standard, "-O2", "-w", "-DONLINE_JUDGE", "-DBOJ", "-lm"}
		args = append(args, stackFlags(b.memory)...)
		_, err := b.compile(ctx, exec.Command(b.tools[0], args...))
		if failure, ok := errors.AsType[*judge.Failure](err); ok {
			failure.Detail = temporaryObject().ReplaceAllLiteralString(failure.Detail, b.source.Name)
		}
		return []string{b.binary()}, err
	}
}

// stackFlags ask the linker for a stack of so many MB, where that is the way to get one.
func stackFlags(size int) []string {
	switch runtime.GOOS {
	case "windows":
		return []string{fmt.Sprintf("-Wl,--stack,%d", min(size, 1024)<<20)}
	case "darwin":
		return []string{fmt.Sprintf("-Wl,-stack_size,%#x", min(size, 512)<<20)} // which is the most on arm64
	}
	return nil
}
