package livetest

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

const (
	views      = `$(".sharkbook-views")`
	hasFetched = `performance.getEntriesByType("resource").some((r) => r.name.includes(".gz"))`
)

func testControls(r *reader, lab string) {
	r.visit(lab)
	r.sees(page, "The total is 16.", "2 0.5 left false 상어 16")
	if value[bool](r, hasFetched) {
		r.Error("the page has fetched its kernel untouched")
	}
	r.fill("name", "아기\n<b>상어</b>")
	r.sees(views, "2 0.5 left false 아기\n<b>상어</b> 16")
	for _, label := range []string{"count", "share", "side"} {
		r.eval(control(label) + ".focus()")
		r.press(map[bool]string{true: "ArrowDown", false: "ArrowRight"}[label == "side"], "")
	}
	r.clickOn(control("loud"))
	const set = "3 0.75 right true 아기\n<b>상어</b> "
	r.sees(views, set+"16")

	// A link has the values, and not the edit.
	r.change("numbers", "1, 2, 3", "1, 2, 4")
	r.sees(views, set+"17")
	r.wait(`location.hash.includes("loud")`)
	r.visit(value[string](r, "location.href"))
	r.sees(views, set+"16")
	r.clickOn(button(bar, "Reset all"))
	r.sees(views, "2 0.5 left false 상어 16")

	// Values that no control could have are no harm.
	r.visit(lab + "#1.count=99&1.side=up&1.share=x&7.other=1")
	r.sees(views, "5 0.5 left false 상어 16")
}

func testEdits(r *reader, lab string) {
	r.visit(lab)
	stamp := r.text(output("apart"))
	r.change("numbers", "1, 2, 3", "4, 5, 6")
	r.sees(page, "The total is 25.")
	// The data that the old version changed is made again.
	r.edit("write", "+= 10", "+= 100")
	r.sees(cell("write"), "Edited, not run")
	r.clickOn(button(cell("write"), "Run"))
	r.sees(page, "The total is 115.")
	r.sees(output("total"), "[104 5 6]")
	r.wait(`$(".sharkbook-chart", %s).outerHTML.includes("104")`, cell("chart"))
	r.wait(`$(".sharkbook-replay input", %s)?.max === "2"`, cell("film"))
	testenv.Equal(r, r.text(output("apart")), stamp)

	r.clickOn(button(cell("numbers"), "Reset"))
	r.sees(page, "The total is 106.")
	r.clickOn(button(bar, "Reset all"))
	r.sees(page, "The total is 16.")

	r.change("table", "Len()", `Texts("name")`)
	r.sees(output("table"), "nemo", "dory")
}

func testEditor(r *reader, lab string) {
	r.visit(lab)
	r.change("write", "xs[0]", "ys[0]")
	r.sees(`$(".sharkbook-fault")`, "undefined: ys")
	r.sees(`$(".sharkbook-fault").closest(".CodeMirror-code > *")`, "ys[0] += 10")
	r.sees(page, "Not current: there is an error above")
	r.change("write", "ys[0]", "xs[7]")
	r.sees(`$(".sharkbook-fault").closest(".CodeMirror-code > *")`, "xs[7] += 10", "index out of range")
	r.change("write", "xs[7]", "xs[1]")
	r.sees(output("total"), "[1 12 3]")
	r.wait(`!$(".sharkbook-fault, .sharkbook-mark") && $(".cm-number")`)

	r.edit("total", "(xs)", "(xs, tank.Rou")
	r.press(" ", "Control")
	r.wait(`$(".CodeMirror-hint")?.innerText.startsWith("Rounds")`)
	r.press("Enter", "")
	r.paste("())")
	r.wait(`%s.innerText.includes("Rounds())")`, cell("total"))
	r.press("Enter", "Shift")
	r.sees(output("total"), "[1 12 3] 26")
}

func testStop(r *reader, lab string) {
	r.visit(lab)
	// The kernel itself stops a cell's own loop. It does not hear Stop in a library, and is then ended.
	for _, endless := range []string{"for {}", "new(big.Int).Exp(big.NewInt(3), big.NewInt(1e9), nil)"} {
		r.change("write", "xs[0] += 10", "fmt.Println(len(xs)); time.Sleep(time.Second); "+endless)
		r.wait(`%s.innerText.startsWith("3")`, output("write"))
		r.eval("new Promise((done) => setTimeout(done, 1500))")
		r.clickOn(button(bar, "Stop"))
		r.sees(cell("write"), "Stopped.")
		r.change("write", "fmt.Println(len(xs)); time.Sleep(time.Second); "+endless, "xs[2]++; xs[0] += 10")
		r.sees(output("total"), "[11 2 4]")
		r.clickOn(button(cell("write"), "Reset"))
		r.sees(output("total"), "[11 2 3]")
	}
}

// A library's deep recursion overflows the browser's own stack.
func testCrash(r *reader, lab string) {
	r.visit(lab)
	const deep = "var v any; for range 200_000 { v = []any{v} }; json.Marshal(v)"
	r.change("write", "xs[0] += 10", deep)
	r.sees(bar, "The kernel has stopped")
	r.change("write", deep, "xs[0] += 20")
	r.sees(output("total"), "[21 2 3]")
}

func testReload(r *reader, lab string) {
	r.visit(lab)
	r.change("numbers", "1, 2, 3", "7, 8, 9")
	r.sees(page, "The total is 34.")
	r.edit("write", "+= 10", "+= 20 // 아직")
	r.reopen(lab)
	r.sees(page, "The total is 34.", "Edited, not run", "+= 20 // 아직")

	r.eval(`HTMLAnchorElement.prototype.click = function () { window.saved = this }`)
	r.clickOn(button(bar, "Download"))
	r.wait(`window.saved?.download === "lab.md"`)
	want := strings.NewReplacer("1, 2, 3", "7, 8, 9", "+= 10", "+= 20 // 아직").Replace(testenv.ReadFile(r, "testdata/lab/lab.md"))
	testenv.Equal(r, value[string](r, `fetch(saved.href).then((response) => response.text())`), want)

	r.eval(`navigator.clipboard.writeText = async (text) => { window.copied = text }`)
	r.clickOn(button(cell("write"), "Copy the code"))
	r.wait(`window.copied?.endsWith("+= 20 // 아직")`)
}

func testMagics(r *reader, lab string) {
	r.visit(lab)
	r.eval(`(window.cells ??= {}).input = $$(".cell").find((c) => c.innerText.includes("%%stdin")), 0`)
	r.change("input", "20 22", "30 33")
	r.sees(output("scan"), "63")

	r.change("check", "a + b", "a - b")
	r.sees(output("check"), "WA")
	r.change("check", "a - b", "b + a")
	r.sees(output("check"), "AC")

	r.clickOn(button(cell("shell"), "Run"))
	r.sees(output("shell"), "from a shell", "needs to start a program")

	r.change("numbers", "1, 2, 3", "1, 2, 9")
	r.sees(output("said"), "from a program\n 16", "needs to start a program")
	r.sees(output("compile"), "runs as an ordinary one")
	r.sees(output("zone"), "09:00:44")
	r.clickOn(`$(".sharkbook-replay input", ` + cell("watch") + ")")
	r.press("End", "")
	r.wait(`%s.innerText.includes("squares gains 81")`, output("watch"))
}

func testKeyboard(r *reader, lab string) {
	r.visit(lab)
	r.eval(button(cell("numbers"), "Edit") + ".focus()")
	r.press("Enter", "")
	r.wait(`document.activeElement.closest(".CodeMirror")`)
	r.paste("fmt.Println(6 * 7) ")
	r.wait(`%s.innerText.includes("6 * 7")`, cell("numbers"))
	r.press("Escape", "")
	r.wait(`document.activeElement.textContent === "Run"`)
	r.press("Enter", "")
	r.sees(output("numbers"), "42")
	r.press("Tab", "Shift")
	r.wait(`document.activeElement.textContent === "Reset"`)
}

func testNoKernel(r *reader, s site) {
	testenv.Must(r, os.CopyFS(s.path("broken"), os.DirFS(s.path("site"))))
	testenv.Must(r, os.Remove(s.path("broken/lab.kernel.wasm.gz")))
	testenv.Must(r, os.CopyFS(s.path("changed"), os.DirFS(s.path("site"))))
	testenv.WriteFile(r, s.path("changed/lab.notebook.gz"), testenv.ReadFile(r, s.path("site/lab.editor.js.gz")))
	testenv.Must(r, os.CopyFS(s.path("damaged"), os.DirFS(s.path("site"))))
	testenv.WriteFile(r, s.path("damaged/lab.kernel.wasm.gz"), "<!doctype html>") // as a host may answer for any missing file
	for url, why := range map[string]string{
		s.url + "damaged/lab.html":                            "lab.kernel.wasm.gz: the file is damaged",
		s.url + "broken/lab.html":                             "lab.kernel.wasm.gz: 404",
		s.url + "changed/lab.html":                            "published again",
		"file://" + filepath.ToSlash(s.path("site/lab.html")): "--embed-resources",
	} {
		r.visit(url)
		r.fill("name", "other")
		r.sees(bar, "This page cannot run its code", why)
		r.sees(page, "The total is 16.", "2 0.5 left false 상어 16")
	}
}

// Some hosts say that a file is gzipped, and the browser then unzips it unasked.
func testHostUnzips(r *reader, s site) {
	files := http.FileServer(http.Dir(s.dir))
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if strings.HasSuffix(request.URL.Path, ".gz") {
			w.Header().Set("Content-Encoding", "gzip")
		}
		files.ServeHTTP(w, request)
	}))
	r.Cleanup(host.Close)
	r.visit(host.URL + "/site/lab.html")
	r.change("numbers", "1, 2, 3", "7, 8, 9")
	r.sees(page, "The total is 34.")
}

func testOneFile(r *reader, s site) {
	s.publish(r, shipped(r, "baby-shark.ko.md"), "one/상어.html", "--embed-resources")
	if files, _ := os.ReadDir(s.path("one")); len(files) != 1 {
		r.Errorf("the report is %v", files)
	}
	r.visit("file://" + filepath.ToSlash(s.path("one/상어.html")))
	panel := control("입력") + `.closest(".sharkbook-explore")`
	r.fill("입력", "3\r\n9 1 0\r\n0 0 0\r\n0 0 1\r\n")
	r.sees(panel, "정답: 4")
	r.fill("입력", "3\n9 1")
	r.sees(panel, "line 2")
	r.sees(bar, "내려받기", "모두 되돌리기")
	r.clickOn(button(`$$(".cell").find((c) => c.innerText.includes("%%check"))`, "실행"))
	r.sees(page, "AC")
	r.eval(button("document", "편집") + ".click()")
	r.wait(`$(".CodeMirror")`)
}

func testSize(t *testing.T, s site) {
	s.publish(t, shipped(t, "tour.md"), "tour/index.html")
	if size := len(testenv.ReadFile(t, s.path("tour/index.kernel.wasm.gz"))); size > 8e6 {
		t.Errorf("the tour's kernel has %d bytes, which is over 8 MB", size)
	}
}
