"""Times Pinocchio's articulated-body algorithm on the chain of `ours.rs`: pinocchio_peer.py LINKS

It uses the batch call on one thread, so that Python's own cost is not counted.
"""

import json
import statistics
import sys
import timeit

import numpy as np
import pinocchio as pin

links, tip, radius = int(sys.argv[1]), np.array([0.1, -0.3, 0.05]), 0.03
across, along = radius**2 / 4 + tip @ tip / 12, radius**2 / 2
inertia = np.eye(3) * across + np.outer(tip, tip) / (tip @ tip) * (along - across)

model, joint = pin.Model(), 0
model.gravity.linear = np.array([0, -9.81, 0])
for k in range(links):
    hinge = [pin.JointModelRX, pin.JointModelRY, pin.JointModelRZ][k % 3]()
    joint = model.addJoint(joint, hinge, pin.SE3(np.eye(3), tip), str(k))
    model.appendBodyToJoint(joint, pin.Inertia(1.0, tip / 2, inertia), pin.SE3.Identity())

calls, pool = 7000 // links, pin.ModelPool(model, 1)
state = [np.asfortranarray(np.tile(np.sin(pace * np.arange(1, links + 1))[:, None], calls)) for pace in (1, 2, 3)]
seconds = statistics.median(timeit.repeat(lambda: pin.abaInParallel(1, pool, *state), number=1, repeat=15))
first = pin.abaInParallel(1, pool, *state)[0, 0]
print(json.dumps({"us_per_call": 1e6 * seconds / calls, "first_acceleration": first}))
