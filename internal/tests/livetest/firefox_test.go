package livetest

// Firefox is driven by WebDriver BiDi, which it speaks with no driver.

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

// An object is one of JSON.
type object = map[string]any

type firefoxTab struct {
	t       testing.TB
	conn    *websocket.Conn
	context string
}

func newFirefox(t testing.TB) browser {
	profile := t.TempDir()
	// With this, Firefox resolves no name, so it reaches only the tests' own server.
	testenv.WriteFile(t, filepath.Join(profile, "user.js"), `user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);`)
	cmd := exec.Command(testenv.Tool(t, "firefox-esr"), "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	cmd.Env = append(os.Environ(), "HOME="+profile)
	stderr, err := cmd.StderrPipe()
	testenv.Must(t, err)
	testenv.Must(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // How it ends is of no interest.

	address, isListening := "", false
	for lines := bufio.NewScanner(stderr); !isListening && lines.Scan(); {
		address, isListening = strings.CutPrefix(lines.Text(), "WebDriver BiDi listening on ")
	}
	go io.Copy(io.Discard, stderr) //nolint:errcheck // until it exits
	conn, _, err := websocket.Dial(t.Context(), address+"/session", nil)
	if err != nil {
		t.Fatal("Firefox does not answer: ", err, cmd.Process.Kill())
	}
	conn.SetReadLimit(-1)
	root := firefoxTab{t: t, conn: conn}
	root.call("session.new", object{"capabilities": object{}})
	t.Cleanup(func() { root.call("browser.close", object{}) })
	return func(t testing.TB) tab {
		f := firefoxTab{t, conn, root.call("browsingContext.create", object{"type": "tab"}).Context}
		t.Cleanup(func() { f.call("browsingContext.close", object{"context": f.context}) })
		return f
	}
}

// A firefoxResult has the fields of all the results that are read.
type firefoxResult struct {
	Context          string
	Result           struct{ Value string }
	ExceptionDetails struct{ Text string }
}

// call sends a command. No events are subscribed to, so the next message is its answer.
func (f firefoxTab) call(method string, params object) firefoxResult {
	f.t.Helper()
	var answer struct {
		Message string
		Result  firefoxResult
	}
	testenv.Must(f.t, wsjson.Write(context.Background(), f.conn, object{"id": 1, "method": method, "params": params}))
	testenv.Must(f.t, wsjson.Read(context.Background(), f.conn, &answer))
	if failure := cmp.Or(answer.Message, answer.Result.ExceptionDetails.Text); failure != "" {
		sent, _ := json.Marshal(params)
		f.t.Fatalf("%s %s: %s", method, sent, failure)
	}
	return answer.Result
}

func (f firefoxTab) open(url string) {
	f.call("browsingContext.navigate", object{"context": f.context, "url": url, "wait": "complete"})
}

func (f firefoxTab) eval(expression string) string {
	return f.call("script.evaluate", object{"target": object{"context": f.context}, "expression": asJSON(expression), "awaitPromise": true}).Result.Value
}

func (f firefoxTab) perform(device string, actions ...object) {
	f.call("input.performActions", object{"context": f.context, "actions": []object{{"type": device, "id": device, "actions": actions}}})
}

func (f firefoxTab) click(x, y float64) {
	f.perform("pointer", object{"type": "pointerMove", "x": int(x), "y": int(y)}, object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0})
}

func (f firefoxTab) press(key, modifier string) {
	codes := map[string]string{"Enter": "\uE006", "Escape": "\uE00C", "Tab": "\uE004", "End": "\uE010", "ArrowRight": "\uE014", "ArrowDown": "\uE015", " ": " ", "Shift": "\uE008", "Control": "\uE009"}
	var actions []object
	for _, code := range []string{codes[key], codes[modifier]} {
		if code != "" {
			actions = append(append([]object{{"type": "keyDown", "value": code}}, actions...), object{"type": "keyUp", "value": code})
		}
	}
	f.perform("key", actions...)
}
