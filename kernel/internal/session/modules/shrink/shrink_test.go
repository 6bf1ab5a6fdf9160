package shrink

// Package modules runs the language's tests in a program that has been shrunk.

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

// assemble reads a function's body, whose words are bytes in hexadecimal or the names below.
func assemble(t *testing.T, text string) []byte {
	t.Helper()
	text = strings.NewReplacer(
		"enter", "01 017f 2300 2101", "reload", "2300 2101", "sp", "2001", "push", "2001 4108 6b 2201 2400", "pop", "6a 2201 2400",
		"block", "0240", "loop", "0340", "if", "0440", "end", "0b", "wrap", "a7", "extend", "ad",
	).Replace(text)
	body, err := hex.DecodeString(strings.Join(strings.Fields(text), ""))
	testenv.Must(t, err)
	return body
}

func codeSectionOf(t *testing.T, bodies ...string) []byte {
	section := []byte{byte(len(bodies))}
	for _, body := range bodies {
		section = appendSized(section, assemble(t, body))
	}
	return section
}

func TestCode(t *testing.T) {
	const (
		address  = "sp extend 4210 7c wrap"                       // 16 bytes up the stack
		dispatch = "enter loop block block block 2000 0e02000102" // whose places 0, 1 and 2 come after each end
	)
	for name, c := range map[string]struct{ code, want string }{
		"a load":                {"enter " + address + " 290308 end", "enter sp 290318 end"},
		"a store":               {"enter " + address + address + " 290300 4201 7c 370300 end", "enter sp sp 290310 4201 7c 370310 end"},
		"an address as a value": {"enter sp " + address + " 360200 end", "enter sp sp 4110 6a 360200 end"},
		"a negative offset":     {"enter sp extend 4278 7c wrap 290300 end", ""},
		"a jump forward":        {dispatch + " end if 4102 2100 0c03 end end end end end", dispatch + " end 0d01 end end end end"},
		"a jump back":           {dispatch + " end end 4101 2100 0c01 end end end", ""},
		"a jump back, in an if": {dispatch + " end end if 4101 2100 0c02 end end end end", ""},
		"a branch out of an if": {"enter if 0c00 end end", ""},
		"a condition":           {"enter sp 45 extend 50 if 00 end end", "enter sp if 00 end end"},
		"a large constant":      {"enter 428080808008 wrap end", "enter 418080808078 end"},
		"a return":              {"enter sp 4118 pop sp 4108 pop 4100 0f end", "enter sp 4120 6a 2400 4100 0f end"},
		"another convention":    {"00 " + address + " 290300 end", ""},
		"an unknown opcode":     {"enter 01 fd0c end", ""},
	} {
		if c.want == "" {
			c.want = c.code
		}
		if got, want := shrinkCode(codeSectionOf(t, c.code), 0), codeSectionOf(t, c.want); !bytes.Equal(got, want) {
			t.Errorf("%s:\n got %x\nwant %x", name, got, want)
		}
	}
}

// Function 0 is imported, and 3 is of another convention, so only the call of 2 can be shortened.
func TestCalls(t *testing.T) {
	call := func(index string) string { return " push sp 4281808001 370300 4100 10" + index + " reload " }
	got := shrinkCode(codeSectionOf(t, "enter"+call("00")+call("02")+call("03")+"end", "enter end", "00 end"), 1)
	want := codeSectionOf(t, "enter"+call("00")+"4181808001 1002 reload"+call("03")+"end",
		"enter 2000 41ffff03 4b if push sp 2000 extend 370300 4100 2100 end end", "00 end")
	testenv.Equal(t, hex.EncodeToString(got), hex.EncodeToString(want))
}

func TestData(t *testing.T) {
	var buckets []byte
	for i := range 2 * 16 {
		buckets = append(binary.LittleEndian.AppendUint32(buckets, uint32(i/16)), make([]byte, 16)...)
	}
	first := slices.Concat(make([]byte, 8192), []byte("a\x00\x00b"), make([]byte, 1000), []byte("c"))
	memory := slices.Concat(first, buckets, []byte("d"))
	for options, want := range map[Options][]byte{{}: memory, {DropBuckets: true}: slices.Concat(first, make([]byte, len(buckets)), []byte("d"))} {
		section := shrinkData(appendSized([]byte{1, 0, i32Const, 0, end}, memory), 3, options)
		if got, ok := load(section); !ok || !bytes.Equal(got, want) || len(section) > len(buckets) {
			t.Errorf("with %+v, the section is %x", options, section)
		}
	}
}

func TestCutShort(t *testing.T) {
	wasm := appendSized([]byte("\x00asm\x01\x00\x00\x00\x0a"), codeSectionOf(t, "enter 01 end"))
	for size := range wasm {
		testenv.Equal(t, string(Program(wasm[:size], Options{})), string(wasm[:size]))
	}
	testenv.Equal(t, len(Program(wasm, Options{})), len(wasm)-1)
}
