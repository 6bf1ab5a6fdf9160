package jupyter_test

import (
	"crypto/rand"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/go-zeromq/zmq4"
)

func TestHeartbeatAndControlAnswerWhileACellRuns(t *testing.T) {
	p := startKernel(t)
	c := p.connect("front")
	c.await(c.start("fmt.Println(1)\nfor {}"), "stream") // output streams

	heart := p.dial(heartbeatPort, zmq4.Req, "")
	c.sendFrames(heart, nil, []byte("ping"))
	echo, err := heart.RecvMsg()
	check(t, err)
	equal(t, string(echo.Bytes()), `"ping"`)
	info := c.reply(c.control, c.send(c.control, "kernel_info_request", object{}))
	equal(t, info["implementation"], `"sharkbook"`)
}

func TestSilentAndUnstoredCells(t *testing.T) {
	c := startKernel(t).connect("front")
	c.expect("%%stdin\n7", "")

	id := c.send(c.shell, "execute_request", object{"code": "x := 2\nfmt.Println(x)\nx", "silent": true})
	equal(t, c.reply(c.shell, id)["execution_count"], "1")
	equal(t, c.outputs(id), "null")

	id = c.send(c.shell, "execute_request", object{"code": "fmt.Scan(&x)\nx", "store_history": false})
	equal(t, c.reply(c.shell, id)["execution_count"], "1")
	equal(t, c.await(id, "execute_result")["data"], `{"text/plain":"7"}`)

	reply := c.ask("execute_request", object{"code": "missing"})
	if equal(t, reply["execution_count"], "2"); !strings.Contains(reply["evalue"].(string), "cell 2") {
		t.Errorf("the error does not use the prompt's number: %v", reply)
	}
}

func TestUserExpressions(t *testing.T) {
	c := startKernel(t).connect("front")
	id := c.send(c.shell, "execute_request", object{"code": "x := 21", "user_expressions": object{"good": "x * 2", "bad": "y"}})
	reply := c.reply(c.shell, id)
	values := reply["user_expressions"].(object)
	equal(t, reply["status"], `"ok"`)
	equal(t, values["good"], `{"data":{"text/plain":"42"},"metadata":{},"status":"ok"}`)
	equal(t, values["bad"].(object)["status"], `"error"`)
	equal(t, c.outputs(id), "null")
}

func TestHistory(t *testing.T) {
	c := startKernel(t).connect("front")
	for _, code := range []string{"1 + 1", "2 * 3", "1 + 1"} {
		c.finish(c.start(code))
	}
	for want, request := range map[string]object{
		`[[1,2,"2 * 3"],[1,3,"1 + 1"]]`: {"hist_access_type": "tail", "n": 2},
		`[[1,2,["2 * 3","6"]]]`:         {"hist_access_type": "range", "start": 2, "stop": 3, "output": true},
		`[]`:                            {"hist_access_type": "range", "session": -1},
		`[[1,3,"1 + 1"]]`:               {"hist_access_type": "search", "pattern": "? +*", "unique": true},
	} {
		equal(t, c.ask("history_request", request)["history"], want)
	}
}

func TestCommsAreRefused(t *testing.T) {
	c := startKernel(t).connect("front")
	id := c.send(c.shell, "comm_open", object{"comm_id": "widget", "target_name": "jupyter.widget"})
	equal(t, c.await(id, "comm_close")["comm_id"], `"widget"`)
	equal(t, c.ask("comm_info_request", object{}), `{"comms":{},"status":"ok"}`)
}

func TestDisplays(t *testing.T) {
	c := startKernel(t).connect("front")
	id := c.start(`display.Image([]byte("GIF89a"), "a shark")
display.UpdateMarkdown("round", "*1*")
display.UpdateMarkdown("round", "*2*")`)
	equal(t, c.await(id, "display_data"),
		`{"data":{"image/gif":"R0lGODlh","text/plain":"[image: a shark]"},"metadata":{"image/gif":{"alt":"a shark"}}}`)
	first, second := c.await(id, "display_data"), c.await(id, "update_display_data")
	equal(t, second["transient"], string(marshal(first["transient"].(object))))
	equal(t, second["data"], `{"text/markdown":"*2*","text/plain":"*2*"}`)
}

func TestProgressBarLeavesNothingBehind(t *testing.T) {
	c := startKernel(t).connect("front")
	id := c.send(c.shell, "execute_request", object{"code": "fmt.Println(1)\n" + longSweep, "allow_stdin": true})
	bar := c.await(id, "display_data")
	if html, _ := bar["data"].(object)["text/html"].(string); !strings.Contains(html, "<progress") {
		t.Fatalf("no bar in %v", bar)
	}
	c.send(c.control, "interrupt_request", object{})
	outputs := c.outputs(id)
	last := outputs[len(outputs)-4:] // ends with the error
	equal(t, last[0].Content["data"], "{}")
	equal(t, last[0].Content["transient"], string(marshal(bar["transient"])))
	equal(t, last[1].Content, `{"wait":false}`)
	equal(t, last[2].Content, `{"name":"stdout","text":"1\n"}`)
}

const longSweep = "wizardshark.Sweep{Boards: 1000000, Seed: 1, Rounds: 500}.Run()"

func TestShutdown(t *testing.T) {
	p := startKernel(t)
	c := p.connect("front")
	c.await(c.start("fmt.Println(1)\nfor {}"), "stream")
	id := c.send(c.control, "shutdown_request", object{"restart": true})
	equal(t, c.reply(c.control, id), `{"restart":true,"status":"ok"}`)
	c.outputs(id) // the last idle is not lost
	check(t, p.cmd.Wait())
}

func TestBadMessagesRunNothing(t *testing.T) {
	c := startKernel(t).connect("front")
	c.expect("runs := 0", "")
	head, content := marshal(header{"id", "execute_request"}), marshal(object{"code": "runs++"})
	once := frames(key, head, content)
	c.sendFrames(c.shell, once...)
	c.finish("id")

	unsigned, altered := frames(key, head, content), frames(key, head, content)
	unsigned[1], altered[5] = nil, marshal(object{"code": "runs += 2"})
	for _, bad := range [][][]byte{
		frames("another key", head, content), unsigned, altered, once,
		{[]byte("hello")}, once[:4], once[1:],
		frames(key, []byte("not JSON"), content), frames(key, []byte("[]"), content), frames(key, []byte("null"), content),
	} {
		c.sendFrames(c.shell, bad...)
		c.sendFrames(c.stdin, bad...)
	}
	c.sendFrames(c.control, frames("another key", marshal(header{"stop", "shutdown_request"}), []byte("{}"))...)
	for messageType, content := range map[string]object{
		"execute_request":  {"code": 7},
		"complete_request": {"code": "x", "cursor_pos": "one"},
		"history_request":  {"hist_access_type": "all"},
		"unknown_request":  {},
	} {
		equal(t, c.ask(messageType, content)["status"], `"error"`)
	}
	for _, cursor := range []int{-5, 500} {
		equal(t, c.ask("complete_request", object{"code": "runs", "cursor_pos": cursor})["status"], `"ok"`)
	}
	c.expect("runs", "<execute_result 1>")
}

func TestOtherClientsAreServed(t *testing.T) {
	p := startKernel(t)
	p.connect("never reads")
	c := p.connect("front")

	oversized := p.dial(shellPort, zmq4.Dealer, "oversized")
	_, err := oversized.Write([]byte("\x02\x7f\xff\xff\xff\xff\xff\xff\xff"))
	check(t, err)
	if _, err := oversized.Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
		t.Errorf("after an oversized frame: %v", err)
	}

	c.expect(`fish := 4_000_000; fmt.Print(strings.Repeat("x", fish))`, strings.Repeat("x", 4_000_000))
	c.start("fish++") // and leaves without the answer
	for _, conn := range []*zmq4.Conn{c.shell, c.control, c.stdin} {
		conn.Close()
	}
	c.await(c.receive(c.iopub).Parent.ID, "status")
	c.iopub.Close()
	p.connect("front").expect("fish", "<execute_result 4000001>")
}

func TestNamesGoWithTheirCells(t *testing.T) {
	c := startKernel(t).connect("lab")
	run := func(metadata object, code string) string {
		id := rand.Text()
		parts := [][]byte{marshal(header{id, "execute_request"}), []byte("{}"), marshal(metadata), marshal(object{"code": code})}
		c.sendFrames(c.shell, append([][]byte{[]byte("<IDS|MSG>"), sign(key, parts)}, parts...)...)
		return c.finish(id)
	}
	run(object{"cellId": "a"}, "kept, dropped := 1, 2")
	run(object{"cellId": "a"}, "kept := 3")
	for _, step := range []struct {
		metadata   object
		code, want string
	}{
		{object{"cellId": "b"}, "dropped", "undefined: dropped, which cell 2 has removed"},
		{object{"cellId": 7, "deletedCells": "not a list"}, "kept * 111", "333"},
		{object{"cellId": "b", "deletedCells": []string{"a", "never run"}}, "kept", "undefined: kept, which went with a deleted cell"},
	} {
		if got := run(step.metadata, step.code); !strings.Contains(got, step.want) {
			t.Errorf("%s: got %q, want %q in it", step.code, got, step.want)
		}
	}
}
