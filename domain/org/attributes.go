package org

// Attributes are facts about a user that expressions can read, such as a spending limit. Each
// value is a string, a decimal.Decimal or a bool.
type Attributes map[string]any
