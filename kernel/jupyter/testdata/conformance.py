"""Jupyter's own kernel tests, and what needs a real kernel manager."""

import os
import subprocess
import sys
import unittest

import jupyter_kernel_test


class Conformance(jupyter_kernel_test.KernelTests):
    kernel_name = "sharkbook"
    language_name = "go"
    file_extension = ".go"

    code_hello_world = 'fmt.Println("hello, world")'
    code_stderr = 'fmt.Fprintln(os.Stderr, "oops")'
    code_generate_error = 'panic("oops")'
    code_clear_output = "display.Clear()"
    code_inspect_sample = "strings.Repeat"
    # No code_page_something: "name?" prints, so that its answer is saved in
    # the notebook and is the same in every front end.

    completion_samples = [
        {"text": "strings.HasPre", "matches": ["HasPrefix"]},
        {"text": "wizardshark.Sample(1).Run(3).Popu", "matches": ["Population"]},
        {"text": "%%ti", "matches": ["%%time"]},
    ]
    complete_code_samples = ["1", "x := 1", "func f() {\n}", "%who", "fmt.Println?"]
    incomplete_code_samples = ["func f() {", "x := 1 +", "s := `one", "%%stdin\n1 2"]
    invalid_code_samples = ["x := )", "x := := 1"]

    code_execute_result = [
        {"code": "6 * 7", "result": "42"},
        {"code": '"상" + "어"', "result": "상어"},
        {"code": "wizardshark.Sample(1).Run(3)", "mime": "text/html"},
    ]
    code_display_data = [
        {"code": 'display.HTML("<b>shark</b>")', "mime": "text/html"},
        {"code": 'display.Markdown("**shark**")', "mime": "text/markdown"},
        {"code": "display.Show(image.NewGray(image.Rect(0, 0, 2, 2)))", "mime": "image/png"},
    ]
    code_history_pattern = "6 ? 7*"
    supported_history_operations = ("tail", "range", "search")

    def test_restart(self):
        self.flush_channels()
        self.execute_helper("fish := 1")
        self.km.restart_kernel()
        self.kc.wait_for_ready(timeout=60)
        self.flush_channels()
        reply, _ = self.execute_helper("fish")
        self.assertIn("undefined: fish", reply["content"]["evalue"])
        self.assertEqual(reply["content"]["execution_count"], 1)

    def test_interrupt(self):
        self.flush_channels()
        self.execute_helper("sharks := 2")
        self.kc.execute('fmt.Println("spinning"); for {}')
        while self.kc.get_iopub_msg(timeout=60)["msg_type"] != "stream":
            pass
        self.km.interrupt_kernel()
        self.assertIn("interrupted", self.kc.get_shell_msg(timeout=60)["content"]["evalue"])
        contents = []
        self.kc.execute_interactive("sharks", timeout=60, output_hook=lambda m: contents.append(m["content"]))
        self.assertEqual([c["data"]["text/plain"] for c in contents if "data" in c], ["2"])

    @unittest.skipIf(os.name == "nt", "reads a pipe that the kernel inherits")
    @unittest.skipIf("SHARKBOOK_UNDER_WINE" in os.environ, "a Windows kernel cannot watch a Linux parent")
    def test_kernel_ends_with_its_parent(self):
        script = "import os, jupyter_client.manager as m; m.start_new_kernel(kernel_name='sharkbook'); os._exit(0)"
        # The output ends only when the kernel, which shares the pipe, is gone.
        subprocess.run([sys.executable, "-c", script], stdout=subprocess.PIPE, timeout=60, check=True)


class Welcome(jupyter_kernel_test.IopubWelcomeTests):
    kernel_name = "sharkbook"
    support_iopub_welcome = True


if __name__ == "__main__":
    unittest.main()
