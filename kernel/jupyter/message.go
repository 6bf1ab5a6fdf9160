package jupyter

import (
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"slices"
	"sync"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel/jupyter/internal/socket"
)

const (
	protocolVersion = "5.5"
	// delimiter ends a message's routing frames.
	delimiter = "<IDS|MSG>"
	// signatureMemory is how many signatures are kept at least, to refuse replays.
	signatureMemory = 1 << 15
)

// An object is the content of a message to be sent, as JSON.
type object map[string]any

type header struct {
	ID   string `json:"msg_id"`
	Type string `json:"msg_type"`
	// outMetadata is the metadata of a message to be sent, if it has any.
	outMetadata object
}

// A message is one that a client sent, and that was signed rightly.
type message struct {
	header
	parent    header
	rawHeader []byte // to be sent back as it came
	metadata  []byte
	content   []byte
	route     socket.Frames
	from      *socket.Peer
}

// A codec signs the messages that go out and verifies those that come in.
type codec struct {
	key     []byte // empty: Jupyter has turned signing off
	hash    func() hash.Hash
	session string

	mu            sync.Mutex
	recent, older map[string]bool // signatures seen
}

func newCodec(c connection) (*codec, error) {
	hashes := map[string]func() hash.Hash{"hmac-sha256": sha256.New, "hmac-sha384": sha512.New384, "hmac-sha512": sha512.New}
	newHash, ok := hashes[c.Scheme]
	if !ok && c.Key != "" {
		return nil, fmt.Errorf("the signature scheme is %q; want hmac-sha256, hmac-sha384 or hmac-sha512", c.Scheme)
	}
	return &codec{key: []byte(c.Key), hash: newHash, session: rand.Text(), recent: map[string]bool{}}, nil
}

func (c *codec) sign(parts socket.Frames) []byte {
	if len(c.key) == 0 {
		return nil
	}
	mac := hmac.New(c.hash, c.key)
	for _, part := range parts {
		mac.Write(part)
	}
	return hex.AppendEncode(nil, mac.Sum(nil))
}

// encode makes the frames of a message. Its parent may be nil.
func (c *codec) encode(route socket.Frames, h header, parent *message, content object) socket.Frames {
	parts := socket.Frames{
		marshal(object{
			"msg_id": h.ID, "msg_type": h.Type, "session": c.session, "username": kernelName,
			"date": time.Now().UTC().Format("2006-01-02T15:04:05.000000Z"), "version": protocolVersion,
		}),
		[]byte("{}"),
		[]byte("{}"),
		marshal(content),
	}
	if h.outMetadata != nil {
		parts[2] = marshal(h.outMetadata)
	}
	if parent != nil {
		parts[1] = parent.rawHeader
	}
	return slices.Concat(route, socket.Frames{[]byte(delimiter), c.sign(parts)}, parts)
}

func newHeader(messageType string) header { return header{ID: rand.Text(), Type: messageType} }

func marshal(o object) []byte {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(o); err != nil {
		panic(err) // objects hold only strings, finite numbers and collections of them
	}
	return bytes.TrimSuffix(b.Bytes(), []byte("\n"))
}

func (c *codec) decode(frames socket.Frames) (*message, error) {
	i := slices.IndexFunc(frames, func(f []byte) bool { return string(f) == delimiter })
	if i < 0 || len(frames) < i+6 {
		return nil, errors.New("frames are missing")
	}
	signature, parts := frames[i+1], frames[i+2:i+6]
	if len(c.key) > 0 {
		if !hmac.Equal(signature, c.sign(parts)) {
			return nil, errors.New("its signature is wrong")
		}
		if c.replayed(string(signature)) {
			return nil, errors.New("it is a copy of an earlier one")
		}
	}
	m := &message{rawHeader: parts[0], metadata: parts[2], content: parts[3], route: frames[:i]}
	if err := errors.Join(json.Unmarshal(parts[0], &m.header), json.Unmarshal(parts[1], &m.parent)); err != nil {
		return nil, fmt.Errorf("bad header: %w", err)
	}
	if m.Type == "" {
		return nil, errors.New("it has no type")
	}
	return m, nil
}

func (c *codec) replayed(signature string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.recent[signature] || c.older[signature] {
		return true
	}
	if len(c.recent) == signatureMemory {
		c.recent, c.older = map[string]bool{}, c.recent
	}
	c.recent[signature] = true
	return false
}
