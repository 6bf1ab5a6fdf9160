// A program's own readers and handlers, in archive/tar and net/http.
package main

import (
	"archive/tar"
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
)

type reader struct{ r io.Reader }

func (r reader) Read(p []byte) (int, error) { return r.r.Read(p) }

type echo struct{ prefix string }

func (e echo) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	fmt.Fprintf(w, "%s %s %s", e.prefix, r.Method, body)
}

type direct struct{ http.Handler }

func (d direct) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	d.ServeHTTP(w, r)
	return w.Result(), r.Body.Close()
}

func main() {
	var archive bytes.Buffer
	w := tar.NewWriter(&archive)
	for _, name := range []string{"a", "b"} {
		w.WriteHeader(&tar.Header{Name: name, Size: 3})
		io.WriteString(w, "abc")
	}
	w.Close()
	r := tar.NewReader(reader{&archive})
	for header, err := r.Next(); err == nil; header, err = r.Next() {
		fmt.Println(header.Name)
	}

	client := http.Client{Transport: direct{echo{"got"}}}
	response, err := client.Post("http://tank.invalid/", "text/plain", reader{strings.NewReader("fish")})
	body, _ := io.ReadAll(response.Body)
	fmt.Println(response.StatusCode, string(body), err)
}
