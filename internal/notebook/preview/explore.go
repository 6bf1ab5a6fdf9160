package preview

import (
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/notebook/runner"
	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// maxExploreRequest has room for the longest text of a control, however JSON spells it.
const maxExploreRequest = 2 << 20

// An exploreRequest is all that a page may ask of the notebook's code.
type exploreRequest struct {
	Panel  string         `json:"panel"`
	Values display.Values `json:"values"`
}

// serveExplore answers with the view of one of the page's panels at some values. The page stops
// the function by giving up the request.
func (s *site) serveExplore(w http.ResponseWriter, r *http.Request, live *runner.Live) {
	request, status, err := readExploreRequest(w, r)
	if err != nil {
		http.Error(w, err.Error(), status)
		return
	}
	version := s.after(r.Context(), nil)
	if version == nil {
		return
	}
	gone := func() {
		http.Error(w, version.Lang.Text("These controls will work once their cell has run."), http.StatusConflict)
	}
	if !slices.Contains(version.Panels(), request.Panel) {
		gone()
		return
	}
	switch view, err := live.Explore(r.Context(), request.Panel, request.Values); {
	case errors.Is(err, kernel.ErrPanelGone):
		gone()
	case err != nil:
		http.Error(w, err.Error(), http.StatusInternalServerError)
	default:
		markup, _ := version.ViewHTML(request.Panel, view)
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(markup) // An error means only that the page has gone.
	}
}

// readExploreRequest returns a status with an error. It reads the body to its end, since only
// then does the server notice a page that gives up.
func readExploreRequest(w http.ResponseWriter, r *http.Request) (request exploreRequest, status int, err error) {
	if mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); mediaType != "application/json" {
		return request, http.StatusUnsupportedMediaType, errors.New("the request must be JSON")
	}
	decoder := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxExploreRequest))
	decoder.DisallowUnknownFields()
	if err = decoder.Decode(&request); err == nil {
		if _, err = decoder.Token(); errors.Is(err, io.EOF) {
			return request, http.StatusOK, nil
		}
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return request, http.StatusRequestEntityTooLarge, errors.New("the values of the controls take more than 2 MiB")
	}
	return request, http.StatusBadRequest, errors.New("the request must hold only a panel, and the values of its controls as strings")
}
