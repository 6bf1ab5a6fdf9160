package record

// A Report says what one run of a cell has changed. It is empty if the cell did not compile.
type Report struct {
	// Names holds those that it declared, changed or removed, and the state outside that it changed.
	Names map[string]Change
	// Links holds sets of variables that may have come to share memory.
	Links [][]string
	// Shared holds the variables in which it changed memory that others may share. Unchanged
	// holds those that it might have changed, and did not.
	Shared, Unchanged Set
	// Addressed holds the variables that another may have come to point to.
	Addressed Set
	// Touched holds those that the kernel may have changed for it, as it does for a run of main.
	Touched Set
	// Acts are what it did to the world outside.
	Acts Acts
	// Varied says that it has left a variable, other than a time or a duration, with a value that
	// may differ on another run.
	Varied bool
	// Files holds its uses of files, in order.
	Files []Access
	// FixedFiles holds those that imported packages read for it as they were initialised, or by
	// absolute paths outside the working folder. A copy of the notebook's folder would not serve for them.
	FixedFiles []string
	// UsedPackages says that it may have used [Packages].
	UsedPackages bool
	// Advised says that it was told to rerun cells.
	Advised bool
}

// Gone is the Version of a name that is no longer declared, and that errors say is gone.
const Gone = "gone"

// A Change is how a cell has left one name.
type Change struct {
	// Version is the same if any code that uses the name, and what that leads to, would do the
	// same. It is "" for a name that is as if it had never been declared.
	Version string
	// Uses holds the names that it leads to.
	Uses []string
	// Declared says that the cell declared or removed it, and New that its value owes nothing to
	// the last one.
	Declared, New bool
	// Type identifies a variable's type, and is "" for any other name.
	Type string
	// Retyped says that the cell also declared it with another type, before the last.
	Retyped bool
	// Block holds the names that were declared in one pair of parentheses with it.
	Block []string
	// Input says that it leads to standard input.
	Input bool
}
