package highlight

func languageNamed(name string) *language {
	var (
		slashes = span{"//", "\n", classComment, true}
		stars   = span{"/*", "*/", classComment, false}
		hash    = span{"#", "\n", classComment, true}
		double  = span{`"`, `"`, classString, true}
		single  = span{`'`, `'`, classString, true}
	)
	long := func(quote string) span { return span{quote, quote, classString, false} }

	switch name {
	case "go", "golang":
		return &language{
			directive: "%",
			spans:     []span{slashes, stars, double, single, long("`")},
			keywords: " break case chan const continue default defer else fallthrough for func go goto if import" +
				" interface map package range return select struct switch type var ",
			builtins: " any append bool byte cap clear close comparable complex complex128 complex64 copy delete error" +
				" false float32 float64 imag int int16 int32 int64 int8 iota len make max min new nil panic print" +
				" println real recover rune string true uint uint16 uint32 uint64 uint8 uintptr ",
		}
	case "c", "cc", "cpp", "c++", "h":
		return &language{
			directive: "#",
			spans:     []span{slashes, stars, double, single},
			keywords: " break case catch class const constexpr continue default delete do else enum extern for goto if" +
				" inline namespace new operator private public return sizeof static struct switch template this" +
				" throw try typedef typename union using while ",
			builtins: " NULL auto bool char double false float int int64_t long nullptr short signed size_t true" +
				" uint64_t unsigned void ",
		}
	case "java":
		return &language{
			spans: []span{slashes, stars, long(`"""`), double, single},
			keywords: " abstract break case catch class continue default do else enum extends final finally for if" +
				" implements import instanceof interface new package private protected public record return" +
				" static super switch this throw throws try var while ",
			builtins: " String boolean byte char double false float int long null short true void ",
		}
	case "js", "javascript":
		return &language{
			spans: []span{slashes, stars, long("`"), double, single},
			keywords: " async await break case catch class const continue default do else extends finally for function if" +
				" in instanceof let new of return static switch this throw try typeof var while ",
			builtins: " Array Infinity Map Math Number Set String console false null require true undefined ",
		}
	case "py", "python", "python3":
		return &language{
			spans: []span{hash, long(`"""`), long(`'''`), double, single},
			keywords: " and as assert break class continue def del elif else except finally for from global if import" +
				" in is lambda nonlocal not or pass raise return try while with yield ",
			builtins: " False None True abs dict enumerate input int len list map max min print range set sorted str" +
				" sum tuple zip ",
		}
	case "bash", "sh", "shell", "zsh":
		return &language{
			spans:    []span{{"$#", "", "", true}, hash, double, single},
			keywords: " case do done elif else esac fi for function if in then until while ",
			builtins: " cd echo exit export printf read set ",
		}
	}
	return nil
}
