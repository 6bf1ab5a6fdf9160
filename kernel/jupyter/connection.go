package jupyter

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"strconv"
)

// A connection is the content of the file by which Jupyter tells a kernel
// where to listen.
type connection struct {
	Transport string `json:"transport"`
	IP        string `json:"ip"`
	Shell     int    `json:"shell_port"`
	Control   int    `json:"control_port"`
	Stdin     int    `json:"stdin_port"`
	IOPub     int    `json:"iopub_port"`
	Heartbeat int    `json:"hb_port"`
	Key       string `json:"key"`
	Scheme    string `json:"signature_scheme"`
	CurveKey  string `json:"curve_secretkey"`
}

func readConnection(path string) (connection, error) {
	c := connection{Transport: "tcp", Scheme: "hmac-sha256"}
	data, err := os.ReadFile(path)
	if err != nil {
		return c, err
	}
	if err = json.Unmarshal(data, &c); err == nil {
		err = c.check()
	}
	if err != nil {
		return c, fmt.Errorf("connection file %s: %w", path, err)
	}
	return c, nil
}

func (c connection) check() error {
	switch {
	case c.Transport != "tcp" && c.Transport != "ipc":
		return fmt.Errorf("the transport is %q; want tcp or ipc", c.Transport)
	case c.IP == "":
		return errors.New("no ip")
	case min(c.Shell, c.Control, c.Stdin, c.IOPub, c.Heartbeat) <= 0:
		return errors.New("want a shell_port, control_port, stdin_port, iopub_port and hb_port")
	case c.CurveKey != "":
		return errors.New("CurveZMQ encryption is not supported")
	}
	return nil
}

// listeners are those of a kernel's five sockets.
type listeners struct{ shell, control, stdin, iopub, heartbeat net.Listener }

// listen opens all the listeners, or none.
func (c connection) listen() (listeners, error) {
	var opened []net.Listener
	for _, port := range []int{c.Shell, c.Control, c.Stdin, c.IOPub, c.Heartbeat} {
		l, err := c.listenOn(strconv.Itoa(port))
		if err != nil {
			for _, l := range opened {
				l.Close()
			}
			return listeners{}, err
		}
		opened = append(opened, l)
	}
	return listeners{opened[0], opened[1], opened[2], opened[3], opened[4]}, nil
}

func (c connection) listenOn(port string) (net.Listener, error) {
	switch {
	case c.Transport == "ipc":
		path := c.IP + "-" + port
		if info, err := os.Lstat(path); err == nil && info.Mode()&fs.ModeSocket != 0 {
			os.Remove(path) // left by a kernel that was killed
		}
		return net.Listen("unix", path)
	case c.IP == "*":
		return net.Listen("tcp", ":"+port)
	}
	return net.Listen("tcp", net.JoinHostPort(c.IP, port))
}
