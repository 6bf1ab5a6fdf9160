package jupyter_test

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/security/null"

	"github.com/sharkbook-go/sharkbook/internal/cli"
)

// TestMain lets the test binary stand in for sharkbook.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && !strings.HasPrefix(os.Args[1], "-") { // a command, not a flag of the tests
		os.Exit(cli.Main(nil))
	}
	os.Exit(m.Run())
}

const (
	patience = 90 * time.Second
	key      = "a key for tests"
)

// The "ports" of the ipc transport are suffixes of a path.
const (
	shellPort = iota + 1
	controlPort
	stdinPort
	iopubPort
	heartbeatPort
)

type object = map[string]any

// A process is a running "sharkbook kernel".
type process struct {
	t    *testing.T
	cmd  *exec.Cmd
	path string
}

func startKernel(t *testing.T) *process {
	t.Helper()
	t.Parallel()
	dir, err := os.MkdirTemp("", "kernel") // t.TempDir is too long for a socket's name
	check(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	p := &process{t: t, path: filepath.Join(dir, "ipc")}
	file := filepath.Join(dir, "connection.json")
	check(t, os.WriteFile(file, marshal(object{
		"transport": "ipc", "ip": p.path, "key": key, "signature_scheme": "hmac-sha256",
		"shell_port": shellPort, "control_port": controlPort, "stdin_port": stdinPort,
		"iopub_port": iopubPort, "hb_port": heartbeatPort,
	}), 0o600))
	p.cmd = exec.CommandContext(t.Context(), self(t), "kernel", file)
	p.cmd.Stderr = t.Output()
	check(t, p.cmd.Start())
	t.Cleanup(func() { _ = p.cmd.Wait() })
	return p
}

func self(t testing.TB) string {
	path, err := os.Executable()
	check(t, err)
	return path
}

func (p *process) dial(port int, kind zmq4.SocketType, identity string) *zmq4.Conn {
	p.t.Helper()
	deadline := time.Now().Add(patience)
	for {
		conn, err := net.Dial("unix", fmt.Sprintf("%s-%d", p.path, port))
		if err != nil && time.Now().Before(deadline) {
			time.Sleep(5 * time.Millisecond)
			continue
		}
		check(p.t, err)
		p.t.Cleanup(func() { conn.Close() })
		check(p.t, conn.SetDeadline(deadline))
		c, err := zmq4.Open(conn, null.Security(), kind, zmq4.SocketIdentity(identity), false, nil)
		check(p.t, err)
		return c
	}
}

// A client is a front end.
type client struct {
	t                            *testing.T
	shell, control, stdin, iopub *zmq4.Conn
}

func (p *process) connect(identity string) *client {
	p.t.Helper()
	c := &client{
		t:       p.t,
		shell:   p.dial(shellPort, zmq4.Dealer, identity),
		control: p.dial(controlPort, zmq4.Dealer, identity),
		stdin:   p.dial(stdinPort, zmq4.Dealer, identity),
		iopub:   p.dial(iopubPort, zmq4.Sub, ""),
	}
	c.sendFrames(c.iopub, []byte{1})
	if m := c.receive(c.iopub); m.Header.Type != "iopub_welcome" {
		p.t.Fatalf("the first broadcast is %s", m.Header.Type)
	}
	return c
}

type header struct {
	ID   string `json:"msg_id"`
	Type string `json:"msg_type"`
}

type message struct {
	Header, Parent header
	Content        object
}

func sign(key string, parts [][]byte) []byte {
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write(slices.Concat(parts...))
	return hex.AppendEncode(nil, mac.Sum(nil))
}

func frames(key string, head, content []byte) [][]byte {
	parts := [][]byte{head, []byte("{}"), []byte("{}"), content}
	return append([][]byte{[]byte("<IDS|MSG>"), sign(key, parts)}, parts...)
}

func (c *client) sendFrames(conn *zmq4.Conn, frames ...[]byte) {
	c.t.Helper()
	check(c.t, conn.SendMsg(zmq4.NewMsgFrom(frames...)))
}

// send sends a message and returns its id.
func (c *client) send(conn *zmq4.Conn, messageType string, content object) string {
	c.t.Helper()
	id := rand.Text()
	c.sendFrames(conn, frames(key, marshal(header{id, messageType}), marshal(content))...)
	return id
}

func (c *client) receive(conn *zmq4.Conn) (m message) {
	c.t.Helper()
	raw, err := conn.RecvMsg()
	check(c.t, err)
	parts := raw.Frames[len(raw.Frames)-4:]
	if !hmac.Equal(raw.Frames[len(raw.Frames)-5], sign(key, parts)) {
		c.t.Fatalf("wrongly signed: %q", raw.Frames)
	}
	check(c.t, json.Unmarshal(parts[0], &m.Header))
	check(c.t, json.Unmarshal(parts[1], &m.Parent))
	check(c.t, json.Unmarshal(parts[3], &m.Content))
	return m
}

// reply returns the next message, which must be the reply to a request.
func (c *client) reply(conn *zmq4.Conn, id string) object {
	c.t.Helper()
	m := c.receive(conn)
	if m.Parent.ID != id {
		c.t.Fatalf("a reply to another request: %+v", m)
	}
	return m.Content
}

func (c *client) ask(messageType string, content object) object {
	c.t.Helper()
	return c.reply(c.shell, c.send(c.shell, messageType, content))
}

// await returns the next broadcast of a type that a request causes.
func (c *client) await(id, messageType string) object {
	c.t.Helper()
	for {
		if m := c.receive(c.iopub); m.Parent.ID == id && m.Header.Type == messageType {
			return m.Content
		}
	}
}

// outputs returns what a request broadcasts until the kernel is idle.
func (c *client) outputs(id string) (outputs []message) {
	c.t.Helper()
	for {
		switch m := c.receive(c.iopub); {
		case m.Parent.ID != id, m.Header.Type == "execute_input":
		case m.Header.Type != "status":
			outputs = append(outputs, m)
		case m.Content["execution_state"] == "idle":
			return outputs
		}
	}
}

func (c *client) start(code string) string {
	c.t.Helper()
	return c.send(c.shell, "execute_request", object{"code": code})
}

// finish waits for a cell and returns its transcript.
func (c *client) finish(id string) string {
	c.t.Helper()
	c.reply(c.shell, id)
	return transcript(c.outputs(id))
}

// expect runs a cell and compares its transcript.
func (c *client) expect(code, want string) {
	c.t.Helper()
	if got := c.finish(c.start(code)); got != want {
		c.t.Errorf("%s\ngot  %.300q\nwant %.300q", code, got, want)
	}
}

// transcript writes standard output as it is, and all else as <type text>.
func transcript(outputs []message) string {
	var b strings.Builder
	for _, m := range outputs {
		switch data, isData := m.Content["data"].(object); {
		case m.Content["name"] == "stdout":
			fmt.Fprint(&b, m.Content["text"])
		case m.Content["name"] == "stderr":
			fmt.Fprintf(&b, "<stderr %s>", m.Content["text"])
		case isData:
			fmt.Fprintf(&b, "<%s %v>", m.Header.Type, data["text/plain"])
		case m.Header.Type == "error":
			fmt.Fprintf(&b, "<error %s>", m.Content["evalue"])
		default:
			fmt.Fprintf(&b, "<%s>", m.Header.Type)
		}
	}
	return b.String()
}

func marshal(v any) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return data
}

// equal compares a value with JSON.
func equal(t *testing.T, got any, want string) {
	t.Helper()
	if text := string(marshal(got)); text != want {
		t.Errorf("got  %s\nwant %s", text, want)
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
