# It expires, is kept for a while, and is retired.
key: brief
lifetime: 3d
steps: [{id: check, assignees: [{user: bob}]}]
