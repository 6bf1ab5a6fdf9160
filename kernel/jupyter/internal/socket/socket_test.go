package socket

import (
	"bytes"
	"errors"
	"io"
	"net"
	"os"
	"testing"
	"time"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/security/null"
)

const patience = time.Minute

func listen(t *testing.T) net.Listener {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func connect(t *testing.T, l net.Listener) net.Conn {
	t.Helper()
	conn, err := net.Dial("tcp", l.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(patience))
	return conn
}

func dial(t *testing.T, l net.Listener, kind zmq4.SocketType, identity string) *zmq4.Conn {
	t.Helper()
	c, err := zmq4.Open(connect(t, l), null.Security(), kind, zmq4.SocketIdentity(identity), false, nil)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func send(t *testing.T, c *zmq4.Conn, frames ...[]byte) {
	t.Helper()
	if err := c.SendMsg(zmq4.NewMsgFrom(frames...)); err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, c *zmq4.Conn, want []byte) {
	t.Helper()
	m, err := c.RecvMsg()
	if err != nil || !bytes.Equal(m.Bytes(), want) {
		t.Fatalf("got %.40q, %v; want %.40q", m.Bytes(), err, want)
	}
}

func subscribe(t *testing.T, l net.Listener, topic string) *zmq4.Conn {
	t.Helper()
	c := dial(t, l, zmq4.Sub, "")
	send(t, c, []byte("\x01"+topic))
	expect(t, c, []byte(topic+"welcome"))
	return c
}

func welcome(topic []byte) Frames { return Frames{topic, []byte("welcome")} }

func TestBadPeersAreDroppedAndOthersServed(t *testing.T) {
	l := listen(t)
	defer Echo(l).Close()
	connect(t, l) // stays silent throughout
	good := dial(t, l, zmq4.Req, "")

	greeting := make([]byte, greetingSize)
	copy(greeting, "\xff\x00\x00\x00\x00\x00\x00\x00\x00\x7f\x03\x00NULL")
	const ready = "\x04\x19\x05READY\x0bSocket-Type\x00\x00\x00\x03REQ"
	for name, bytes := range map[string]string{
		"no ZMTP":            "GET / HTTP/1.1\r\n" + string(make([]byte, greetingSize)),
		"huge handshake":     string(greeting) + "\x06\x7f\xff\xff\xff\xff\xff\xff\xff",
		"truncated metadata": string(greeting) + "\x04\x08\x05READY\x01a",
		"huge frame":         string(greeting) + ready + "\x02\x00\x00\x01\x00\x00\x00\x00\x00",
		"negative length":    string(greeting) + ready + "\x02\xff\xff\xff\xff\xff\xff\xff\xff",
		"endless frames":     string(greeting) + ready + string(bytes.Repeat([]byte{flagMore, 0}, maxFrames)),
		"empty command":      string(greeting) + ready + "\x04\x00",
	} {
		conn := connect(t, l)
		if _, err := io.WriteString(conn, bytes); err != nil {
			t.Fatal(err)
		}
		if _, err := io.Copy(io.Discard, conn); errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("%s: the peer was kept", name)
		}
		send(t, good, []byte(name))
		expect(t, good, []byte(name))
	}

	large := make([]byte, 20<<20)
	late := dial(t, l, zmq4.Req, "")
	send(t, late, large)
	expect(t, late, large)
}

func TestPingIsAnswered(t *testing.T) {
	l := listen(t)
	defer Echo(l).Close()
	c := dial(t, l, zmq4.Req, "")
	if err := c.SendCmd(zmq4.CmdPing, []byte{0, 0}); err != nil {
		t.Fatal(err)
	}
	if cmd, err := c.RecvCmd(); err != nil || cmd.Name != zmq4.CmdPong {
		t.Errorf("got %v, %v", cmd, err)
	}
}

func TestStalledSubscriberHoldsUpNobody(t *testing.T) {
	l := listen(t)
	s := Publisher(l, welcome)
	defer s.Close()
	subscribe(t, l, "")
	stalled := s.peers[0]
	reader := subscribe(t, l, "")

	chunk := make([]byte, 1<<20)
	for range 2 * maxStalledQueue / len(chunk) {
		s.Publish(Frames{chunk})
		expect(t, reader, chunk)
		stalled.mu.Lock()
		stalled.moved = stalled.moved.Add(-stallTime)
		stalled.mu.Unlock()
	}
	select {
	case <-stalled.Gone:
	default:
		t.Error("the queue of a subscriber that reads nothing keeps growing")
	}
}

func TestTopicsAndFlushAtClose(t *testing.T) {
	l := listen(t)
	s := Publisher(l, welcome)
	c := subscribe(t, l, "a")
	for range 100 {
		s.Publish(Frames{[]byte("b")})
		s.Publish(Frames{[]byte("ab")})
	}
	s.Close()
	for range 100 {
		expect(t, c, []byte("ab"))
	}
}

func TestReplyFollowsAReconnectedPeer(t *testing.T) {
	l := listen(t)
	senders := make(chan *Peer)
	s := Router(l, func(from *Peer, _ Frames) { senders <- from })
	defer s.Close()

	first := dial(t, l, zmq4.Dealer, "client")
	send(t, first, []byte("request"))
	sender := <-senders
	first.Close()
	<-sender.Gone

	second := dial(t, l, zmq4.Dealer, "client")
	send(t, second, []byte("back"))
	<-senders
	s.Reply(sender, Frames{[]byte("reply")})
	expect(t, second, []byte("reply"))
}
