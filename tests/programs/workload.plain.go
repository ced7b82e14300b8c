//go:build !fixed

package workload

const Fixed = false
