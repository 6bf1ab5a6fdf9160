package magic

import (
	"context"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
)

// require is the magic %require. It also takes a module and its version as two
// words, as go.mod has them.
func require(_ context.Context, c call) error {
	path, version, _ := strings.Cut(strings.Join(c.args, "@"), "@")
	if version == "" || strings.Contains(version, "@") {
		return c.errorf("%%require takes one module and its version, as in %%require go.yaml.in/yaml/v3@v3.0.4")
	}
	if err := module.CheckPath(path); err != nil {
		return c.errorf("%v", err)
	}
	if strings.Contains(version, ".") && semver.IsValid("v"+version) { // as pip and npm write it
		version = "v" + version
	}
	c.supervisor.Require(path, version)
	return nil
}
