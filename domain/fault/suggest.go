package fault

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// DidYouMean returns the end of a sentence that offers the known name nearest to a mistyped one,
// or nothing if none is near.
func DidYouMean(typed string, known []string) string {
	const mostEdits = 2
	nearest, fewest := "", min(mostEdits, len(typed)/2)+1
	for _, name := range known {
		if max(len(name)-len(typed), len(typed)-len(name)) >= fewest {
			continue
		}
		if edits := levenshtein.ComputeDistance(strings.ToLower(typed), strings.ToLower(name)); edits < fewest {
			nearest, fewest = name, edits
		}
	}
	if nearest == "" {
		return ""
	}
	return "; did you mean " + nearest + "?"
}
