package jupyter

// This file speaks version 2.1 of the protocol of ipywidgets, to its standard controls of
// version 8. Each widget is a model: a state that both sides keep in step over a comm.

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/sharkbook-go/sharkbook/internal/nbpicture"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

const (
	widgetTarget   = "jupyter.widget"
	widgetProtocol = "2.1.0"
)

// A model is one widget.
type model struct {
	id    string // of its comm
	state object
	panel *panel
	// control is what it stands for, if it is a control, with the value that it shows.
	control *display.Control
}

// reference is how the state of another model names this one.
func (m *model) reference() string { return "IPY_MODEL_" + m.id }

// newState returns the state of a widget of a class, such as "IntSlider", with the given fields.
func newState(class string, fields object) object {
	module, version := "controls", "2.0.0"
	switch class {
	case "Layout":
		module = "base"
	case "Output":
		module, version = "output", "1.0.0"
	}
	state := object{
		"_model_name": class + "Model", "_model_module": "@jupyter-widgets/" + module, "_model_module_version": version,
		"_view_name": class + "View", "_view_module": "@jupyter-widgets/" + module, "_view_module_version": version,
	}
	if class == "DescriptionStyle" {
		state["_view_name"], state["_view_module"] = "StyleView", "@jupyter-widgets/base"
	}
	maps.Copy(state, fields)
	return state
}

// controlState returns the state of the widget for a control.
func controlState(c display.Control) object {
	fields := object{"description": c.Label, "tooltip": c.Label}
	maps.Copy(fields, valueState(c))
	switch c.Kind {
	case display.KindChoice:
		fields["_options_labels"] = c.Options
		return newState("Dropdown", fields)
	case display.KindSwitch:
		return newState("Checkbox", fields)
	case display.KindText:
		fields["rows"] = c.Rows()
		return newState("Textarea", fields)
	}
	maps.Copy(fields, object{"min": c.Min, "max": c.Max, "step": c.Step, "continuous_update": true})
	if c.Kind == display.KindSlider {
		return newState("IntSlider", fields)
	}
	fields["readout_format"] = fmt.Sprintf(".%df", min(c.Decimals(), 9))
	return newState("FloatSlider", fields)
}

// valueState returns the part of a control's state that holds its value.
func valueState(c display.Control) object {
	switch c.Kind {
	case display.KindChoice:
		return object{"index": slices.Index(c.Options, c.Value)}
	case display.KindSwitch:
		return object{"value": c.Value == "true"}
	case display.KindText:
		return object{"value": c.Value}
	}
	return object{"value": c.Number()}
}

// A stateChange is what a client may change of a control.
type stateChange struct {
	Value json.RawMessage
	Index *int
}

// valueFor returns the value that the change gives a control, or false if it gives none.
func (s stateChange) valueFor(c *display.Control) (value string, ok bool) {
	switch c.Kind {
	case display.KindChoice:
		if s.Index == nil || *s.Index < 0 || *s.Index >= len(c.Options) {
			return "", false
		}
		return c.Options[*s.Index], true
	case display.KindText:
		ok = json.Unmarshal(s.Value, &value) == nil
	case display.KindSwitch:
		value = string(s.Value)
		ok = value == "true" || value == "false"
	default:
		value = string(s.Value)
		_, err := strconv.ParseFloat(value, 64)
		ok = err == nil
	}
	return c.Accept(value), ok
}

// openModel makes a widget for a panel. w.mu is held, as for the methods below.
func (w *widgets) openModel(p *panel, state object) *model {
	m := &model{id: nbpicture.WidgetPrefix + rand.Text(), state: state, panel: p}
	w.models[m.id] = m
	h := newHeader("comm_open")
	h.outMetadata = object{"version": widgetProtocol}
	w.server.publishWith(p.parent, h, object{"comm_id": m.id, "target_name": widgetTarget, "data": object{"state": state, "buffer_paths": []string{}}})
	return m
}

// update changes some fields of a model, and tells the clients by a method of the protocol.
func (w *widgets) update(parent *message, m *model, method string, fields object) {
	maps.Copy(m.state, fields)
	w.server.publish(parent, "comm_msg", object{"comm_id": m.id, "data": object{"method": method, "state": fields, "buffer_paths": []string{}}})
}

func (w *widgets) closeModel(parent *message, m *model) {
	delete(w.models, m.id)
	w.server.publish(parent, "comm_close", object{"comm_id": m.id, "data": object{}})
}

// info answers a comm_info_request.
func (w *widgets) info(m *message) (object, error) {
	var request struct {
		Target string `json:"target_name"`
	}
	if err := m.parse(&request); err != nil {
		return nil, err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	comms := object{}
	if request.Target == "" || request.Target == widgetTarget {
		for id := range w.models {
			comms[id] = object{"target_name": widgetTarget}
		}
	}
	return object{"comms": comms}, nil
}

// receive takes a comm_msg. It runs nothing itself, since a client holds back a slider's
// next value until this one has been handled.
func (w *widgets) receive(m *message) error {
	var request struct {
		ID   string `json:"comm_id"`
		Data struct {
			Method string
			State  stateChange
		}
	}
	if err := m.parse(&request); err != nil {
		return err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	switch target := w.models[request.ID]; {
	case target == nil:
	case request.Data.Method == "request_state":
		w.update(m, target, "update", target.state)
	case request.Data.Method == "update" && target.control != nil:
		if value, ok := request.Data.State.valueFor(target.control); ok {
			target.control.Value = value
			w.update(m, target, "echo_update", valueState(*target.control))
			w.set(m, target.panel, target.control.Label, value)
		}
	}
	return nil
}
