// Package acceptance has only tests: those of promises that span the packages,
// from a scene's text to its pixels, and of the project's own structure.
//
// The scenes in testdata, with those in samples, use every feature that draws.
// scripts/same-bytes.sh renders them on every build.
package acceptance
