package definition

// Published sources are read under these limits too, so a release may raise but never lower them.

// Limits on a source.
const (
	// MaxSourceSize is its bytes.
	MaxSourceSize = 512 << 10
	// MaxValues and MaxExpandedSize are its values and their bytes, once aliases are written out.
	MaxValues       = 100_000
	MaxExpandedSize = 2 * MaxSourceSize
	// MaxDepth is how deeply its lists and mappings nest.
	MaxDepth = 100
	// MaxListLength is the entries of any one list.
	MaxListLength = 1000
	// MaxProblems is how many problems are reported for it.
	MaxProblems = 200
)

// Limits on a workflow.
const (
	// MaxSteps counts nested steps too.
	MaxSteps = 500
	// MaxNesting is how many choice and parallel steps may stand around a step.
	MaxNesting = 16
	// MaxKeyLength is the characters of a workflow's key, a step's id and the name of a message or
	// an endpoint.
	MaxKeyLength = 64
	// MaxNameLength is the characters of a name, a label or a category.
	MaxNameLength = 200
	// MaxTextLength is the characters of a description, a help text or a message.
	MaxTextLength = 10_000
	// MaxFormulas is the computed fields of all tables together.
	MaxFormulas = 200
	// MaxPatternSize is the characters of all regular expressions together, with their repeats
	// written out.
	MaxPatternSize = 100_000
	// MaxSummary is the paths in a summary.
	MaxSummary = 20
	// MaxLevels is how far a selector may climb through managers or departments.
	MaxLevels = 100
	// MaxAttempts is the highest attempts of a service step.
	MaxAttempts = 100
	// MaxDays is the longest duration, in days or working days.
	MaxDays = 3660
)

// DefaultAttempts is how often a service step calls its endpoint unless it says otherwise.
const DefaultAttempts = 8
