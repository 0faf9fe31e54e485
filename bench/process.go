package main

import (
	"fmt"
	"math"
	"os"
	"strings"
)

// process is a process id. Its figures come from Linux's /proc, and are NaN where that has none.
type process int

// cpuSeconds is the time that it has spent running, in user and kernel mode.
func (p process) cpuSeconds() float64 {
	const ticksPerSecond, userTimeField = 100, 11
	// The fields follow the program's name, which is in parentheses and may hold spaces.
	fields := strings.Fields(p.textAfter("stat", ") "))
	if len(fields) < userTimeField+2 {
		return math.NaN()
	}
	return (number(fields[userTimeField]) + number(fields[userTimeField+1])) / ticksPerSecond
}

// peakMiB is the most memory that it has had resident.
func (p process) peakMiB() float64 {
	return number(p.textAfter("status", "VmHWM:")) / 1024
}

// residentMiB is the memory that it has resident now.
func (p process) residentMiB() float64 {
	return number(p.textAfter("status", "VmRSS:")) / 1024
}

func (p process) textAfter(file, marker string) string {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", p, file))
	_, after, _ := strings.Cut(string(text), marker)
	return after
}

// number reads the number that text begins with.
func number(text string) float64 {
	var value float64
	if _, err := fmt.Sscan(text, &value); err != nil {
		return math.NaN()
	}
	return value
}
