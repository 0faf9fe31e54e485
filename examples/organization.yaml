# A small maker of measuring instruments, with which every example works.
# This is the input of applyOrganization.
departments:
  - {key: company, name: Larkspur Instruments, head: grace}
  - {key: sales, name: Sales, parent: company, head: maria}
  - {key: engineering, name: Engineering, parent: company, head: kenji}
  - {key: finance, name: Finance, parent: company, head: omar}
  - {key: purchasing, name: Purchasing, parent: finance, head: paula}
  - {key: legal, name: Legal, parent: company, head: leila}
  - {key: people, name: People, parent: company, head: hannah}

positions:
  - {key: chief-executive, name: Chief executive}
  - {key: director, name: Director}
  - {key: team-lead, name: Team lead}
  - {key: account-manager, name: Account manager}
  - {key: engineer, name: Engineer}
  - {key: accountant, name: Accountant}
  - {key: buyer, name: Buyer}
  - {key: counsel, name: Counsel}
  - {key: assistant, name: Assistant}

# The attribute limit is the largest purchase that a person may approve.
users:
  - {username: grace, name: Grace Okafor, email: grace@example.com, department: company, position: chief-executive, attributes: {limit: 1000000}}
  - {username: theo, name: Theo Brandt, email: theo@example.com, department: company, position: assistant, manager: grace}
  - {username: maria, name: María Santos, email: maria@example.com, department: sales, position: director, manager: grace, attributes: {limit: 20000}}
  - {username: alice, name: Alice Moreau, email: alice@example.com, department: sales, position: account-manager, manager: maria}
  - {username: ben, name: Ben Carter, email: ben@example.com, department: sales, position: account-manager, manager: maria}
  - {username: kenji, name: Kenji Watanabe, email: kenji@example.com, department: engineering, position: director, manager: grace, attributes: {limit: 20000}}
  - {username: priya, name: Priya Nair, email: priya@example.com, department: engineering, position: team-lead, manager: kenji, attributes: {limit: 2000}}
  - {username: wei, name: Wei Zhang, email: wei@example.com, department: engineering, position: engineer, manager: priya}
  - {username: omar, name: Omar Haddad, email: omar@example.com, department: finance, position: director, manager: grace, attributes: {limit: 100000}}
  - {username: freya, name: Freya Lind, email: freya@example.com, department: finance, position: accountant, manager: omar}
  - {username: felix, name: Felix Novak, email: felix@example.com, department: finance, position: accountant, manager: omar}
  - {username: paula, name: Paula Ricci, email: paula@example.com, department: purchasing, position: buyer, manager: omar}
  - {username: leila, name: Leila Farouk, email: leila@example.com, department: legal, position: counsel, manager: grace}
  - {username: lucas, name: Lucas Meyer, email: lucas@example.com, department: legal, position: counsel, manager: leila}
  - {username: hannah, name: Hannah Levi, email: hannah@example.com, department: people, position: director, manager: grace, level: DESIGNER}

roles:
  - {key: hr, name: Human resources, department: people}
  - {key: accounts, name: Accounts, department: finance, position: accountant}
  - {key: cfo, name: Chief financial officer, users: [omar]}
  - {key: data-protection, name: Data protection officer, users: [lucas]}

groups:
  - {key: board, name: Management board, users: [grace, kenji, maria], roles: [cfo]}
