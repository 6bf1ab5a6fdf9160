package solution

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/textfile"
)

func TestOnlyCommentsMayBeUnreadable(t *testing.T) {
	// <K> is 상어 in CP949, which is too little to detect, and <J> is 表 in Shift JIS.
	bytes := strings.NewReplacer("<K>", "\xbb\xf3\xbe\xee", "<J>", "\x95\\")
	for _, c := range []struct{ name, source, want string }{
		{"a.cpp", "int a; // <K>\r\nint b; /* <K>\r\n*/", "int a; // ????\nint b; /* ????\n*/"},
		{"a.cpp", "int a; // <J>\nint b;", "int a; // ??\nint b;"},
		{"a.c", "#define S \"상어\" // <K>\n// 상어", "#define S \"상어\" // ????\n// 상어"},
		{"a.java", "char c = '\"'; // \"<K>\"", "char c = '\"'; // \"????\""},
		{"a.py", "def f():\n  '''<K>\n  '''\n  return 7 // 2 # <K>", "def f():\n  '''????\n  '''\n  return 7 // 2 # ????"},

		{"a.cpp", "// <K>\nputs(\"// <J>\");", "a.cpp:2: the encoding"},
		{"a.cpp", "\n#define S \"<K>\"", "a.cpp:2: the encoding"},
		{"a.go", "var s = `\n// <K>`", "a.go:2: the encoding"},
		{"a.py", "print(1 // len('# <K>'))", "a.py:1: the encoding"},
		{"a.py", "print(\n'''<K>'''\n)", "a.py:2: the encoding"},
		{"a.py", "s = \\\n'<K>'", "a.py:2: the encoding"},
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, c.name), []byte(bytes.Replace(c.source)), 0o666); err != nil {
			t.Fatal(err)
		}
		got, err := ReadFile(filepath.Join(dir, c.name), textfile.Encoding{})
		if err != nil && !strings.Contains(err.Error(), c.want) || err == nil && got != c.want {
			t.Errorf("%q: got %q, %v; want %q", c.source, got, err, c.want)
		}
	}
}
