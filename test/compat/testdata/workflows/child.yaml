# A sub-process, here and on another engine.
key: child
callers: [step]
start: {onBehalf: [{user: robot}]}
attachments: [{key: c, type: table, fields: [{key: amount, type: decimal}]}]
steps: [{id: check, assignees: [{user: cy}]}]
