// ---
// title: 아기 상어
// jupyter:
//   kernelspec:
//     display_name: Go (sharkbook)
//     language: go
//     name: sharkbook
// ---

// %% [markdown]
// # 똠방각하와 상어
//
// Prose with `code`, 100% of it.

// %% [markdown]
// A second cell of prose.

// %% tags=["parameters", "hide-input"]
rounds := 30 // 라운드

// %% [markdown]
// ```go
// quoted := "not a cell"
// ```
//
// ```python
// print("nor this")
// ```

// %% A title slideshow={"slide_type": "slide"}
// %%time
// // %who is a magic
fmt.Println(rounds)

// %% [raw]
// raw <b>text</b>

// %% [markdown] tags=["remove-cell"]
// A note to self.

// %%
post := `
```
code
```
`

// %% [markdown]
// The end.
