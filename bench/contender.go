package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"time"
)

// contender is one engine in the comparison.
type contender struct {
	name   string
	server *server
	calls  calls
	// completed counts the instances that the engine itself holds to be finished.
	completed func(context.Context) (int, error)

	total tally
}

// turn is the figures of one contender under one spell of load.
type turn struct {
	instancesPerSecond  float64
	medianApproveMillis float64
	// CPU milliseconds for each instance.
	serverCPU, mysqlCPU, driverCPU float64
}

// takeTurn applies load, and then checks that the engine finished what the clients think it did.
func (c *contender) takeTurn(ctx context.Context, lab *lab, clients int, duration time.Duration) (turn, error) {
	before, err := c.completed(ctx)
	if err != nil {
		return turn{}, err
	}
	server, mysql, driver := meterCPU(c.server.process()), meterCPU(lab.mysqlProcess), meterCPU(process(os.Getpid()))
	began := time.Now()
	done := applyLoad(ctx, c.server.address, c.calls, clients, duration)
	instances := float64(done.completed)
	figures := turn{
		instancesPerSecond: instances / time.Since(began).Seconds(),
		serverCPU:          server() / instances,
		mysqlCPU:           mysql() / instances,
		driverCPU:          driver() / instances,
	}
	if done.completed == 0 {
		return turn{}, fmt.Errorf("%s completed nothing: %w", c.name, cmp.Or(done.firstFailure, ctx.Err()))
	}
	figures.medianApproveMillis = median(done.approvals).Seconds() * 1000
	done.approvals = nil
	c.total.add(done)

	after, err := c.completed(ctx)
	if err != nil {
		return turn{}, err
	}
	// A last approval whose answer was lost may have taken effect all the same.
	if stored := after - before; stored < done.completed || stored > done.completed+done.failed {
		return turn{}, fmt.Errorf("%s accepted every approval of %d instances, but has completed %d", c.name, done.completed, stored)
	}
	return figures, ctx.Err()
}

// meterCPU returns a function that gives the milliseconds of CPU that the process has used since.
func meterCPU(p process) func() float64 {
	start := p.cpuSeconds()
	return func() float64 { return (p.cpuSeconds() - start) * 1000 }
}
