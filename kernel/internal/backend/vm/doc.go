// Package vm is the machine that package closure compiles to. It has no bytecode:
// each instruction is a Go closure, a [Step], that does one typed operation on the
// current frame and returns the step to run next.
//
// A function's frame is a struct made with reflect, so the collector knows where
// its pointers are. It holds the variables, the temporaries and the constants, each
// in a [Slot]. Values are ordinary Go memory of the types that yaegi and the library
// use, so nothing is converted between them. Only a function in a slot is held in
// another way, as a [Closure].
//
// Frames are on the heap, and are reused. A call from one Function to
// another switches frames and takes no Go stack.
//
// A step that indexes out of range or follows nil panics as Go's own code does, and
// the stack's lines are worked out afterwards, so a check costs nothing extra.
//
// The processor cannot start a step until it has loaded it, so a step captures the ones that
// follow it by value, and not behind a pointer. It chooses among them by an if with two
// returns, which the compiler cannot turn into a conditional move: that would be slower.
//
// The hottest steps are generic in how they reach their operands. Such a type
// argument is an array type whose length the compiler knows, so each instance holds
// only the code for its own case. There are some 1,400 instances, at about 5 ms of
// build time each: add one only where a benchmark shows that it pays.
//
// Only memory.go uses package unsafe. It and convention.go state what they rely on.
package vm
