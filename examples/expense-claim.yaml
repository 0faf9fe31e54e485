# yaml-language-server: $schema=../docs/definition.schema.json
key: expense-claim
name: Expense claim
description: Money that you spent for the company. Whoever checks a claim does not pay it.
category: Travel and expenses
title: "Expenses: {{ claim.purpose }}"
summary: [claim.total]
supervisors: [{role: cfo}]
withdraw: untilApproved
private: [claim.iban]
start:
  hide: [lines.account]

attachments:
  - key: claim
    type: table
    label: Claim
    fields:
      - {key: purpose, type: text, label: Purpose, required: true, maxLength: 100}
      - {key: iban, type: text, label: Pay to (IBAN), help: Leave it empty for your salary account., pattern: "[A-Z]{2}[0-9]{2}[A-Z0-9 ]{11,38}"}
      - {key: total, type: decimal, label: Total, compute: "sum(lines, .amount)", index: true}
      - {key: paidOn, type: date, label: Paid on}
  - key: lines
    type: table
    label: Expenses
    many: true
    required: true
    fields:
      - {key: day, type: date, label: Date, required: true}
      - key: kind
        type: choice
        label: Kind
        required: true
        options:
          - {value: travel, label: Travel}
          - {value: hotel, label: Hotel}
          - {value: meals, label: Meals}
          - {value: other, label: Other}
      - {key: amount, type: decimal, label: Amount, required: true, min: 0.01}
      - {key: receipt, type: document, label: Receipt, accept: [application/pdf, image/*], maxSize: 10MB}
      - {key: account, type: text, label: Ledger account, pattern: "[0-9]{4}"}

checks:
  - {assert: "all(lines, .day <= today())", path: lines, message: An expense lies in the future}
  - {assert: "all(lines, .amount <= 75 || .receipt != null)", path: lines, message: An expense above 75 needs a receipt}

steps:
  - id: manager
    name: Manager
    assignees: [{manager: 1}]
    fallback: [{role: cfo}]
    reviews: [claim.total]
    requireComment: [reject, return]
    deadline: {after: 3wd, remindEvery: 2wd}

  - {id: cfo, name: Chief financial officer, when: claim.total > 2000, assignees: [{role: cfo}], reviews: [claim.total]}

  - id: check
    name: Check the receipts
    assignees: [{role: accounts}]
    rule: first
    require: [lines.account]
    onReject: return
    returnTo: initiator
    requireComment: [reject]

  - id: pay
    name: Pay
    type: task
    assignees: [{role: accounts}]
    except: [{decidedBy: check}]
    fallback: [{role: cfo}]
    allowSelf: false
    rule: any
    show: [claim.iban]
    require: [claim.paidOn]

  - {id: paid, name: Paid, type: notice, assignees: [initiator], hide: [lines.account]}
