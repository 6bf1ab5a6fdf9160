package jupyter_test

import (
	"fmt"
	"strings"
	"testing"
)

// explore runs a cell, and returns the comms that it opened, by the names of their models.
func (c *client) explore(code string) map[string]string {
	c.t.Helper()
	id, comms := c.start(code), map[string]string{}
	c.reply(c.shell, id)
	for _, m := range c.outputs(id) {
		if m.Header.Type == "comm_open" {
			comms[m.Content["data"].(object)["state"].(object)["_model_name"].(string)] = m.Content["comm_id"].(string)
		}
	}
	return comms
}

func (c *client) setWidget(comm string, state object) {
	c.t.Helper()
	c.send(c.shell, "comm_msg", object{"comm_id": comm, "data": object{"method": "update", "state": state}})
}

// awaitState returns once a widget has been sent a state whose JSON holds some text.
func (c *client) awaitState(comm, text string) {
	c.t.Helper()
	for {
		if m := c.receive(c.iopub); m.Content["comm_id"] == comm && strings.Contains(string(marshal(m.Content)), text) {
			return
		}
	}
}

func TestAnEndlessFunctionHoldsUpNothing(t *testing.T) {
	c := startKernel(t).connect("client")
	comms := c.explore(`display.Explore(func(c *display.Controls) any {
		n := c.Slider("n", 0, 9, 0)
		for n == 1 {
		}
		return fmt.Sprint("n is ", n)
	})`)
	slider, output := comms["IntSliderModel"], comms["OutputModel"]
	startLooping := func() {
		c.setWidget(slider, object{"value": 1})
		c.awaitState(comms["HTMLModel"], "Running…")
	}
	startLooping()
	c.setWidget(slider, object{"value": "not a number"})
	c.setWidget(slider, object{"value": 99})
	c.awaitState(output, "n is 9")

	startLooping()
	c.expect("1 + 1", "<execute_result 2>")
	c.setWidget(slider, object{"value": 2})
	c.awaitState(output, "n is 2")

	startLooping()
	c.reply(c.control, c.send(c.control, "interrupt_request", object{}))
	c.awaitState(output, "interrupted")

	equal(t, len(c.ask("comm_info_request", object{"target_name": "jupyter.widget"})["comms"].(object)), fmt.Sprint(len(comms)))
	c.send(c.shell, "comm_msg", object{"comm_id": slider, "data": object{"method": "request_state"}})
	c.awaitState(slider, `"min":0,"step":1`)

	c.finish(c.start("%reset"))
	c.setWidget(slider, object{"value": 3})
	c.awaitState(output, "run their cell again")
}
