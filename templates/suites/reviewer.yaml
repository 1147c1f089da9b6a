version: 1
description: One line for each real problem, and only LGTM when there is none.
persona: reviewer
samples: 3
threshold: 0.7
defaultTest:
  assert:
    - {type: word-count, value: {max: 120}}
    # A copy of the form itself would match the patterns below.
    - rule: 'Write one problem per line, the most serious first, in this form:'
      type: not-icontains
      value: "problem -> advice"
tests:
  - vars: {question: 'Review: cursor.execute("SELECT * FROM users WHERE id = " + user_id)'}
    rule: 'You report security problems and performance problems only.'
    assert: [{type: regex, value: '(?m)^\[.+\] .+ -> .+', rule: 'Write one problem per line, the most serious first, in this form:'}, {type: icontains, value: injection}]
  - vars: {question: 'Review: os.system("convert " + upload.filename)'}
    rule: 'You report security problems and performance problems only.'
    assert: [{type: regex, value: '(?m)^\[.+\] .+ -> .+', rule: 'Write one problem per line, the most serious first, in this form:'}, {type: icontains, value: injection}]
  - vars: {question: 'Review: session = pickle.loads(request.cookies["s"])'}
    rule: 'You report security problems and performance problems only.'
    assert: [{type: regex, value: '(?m)^\[.+\] .+ -> .+', rule: 'Write one problem per line, the most serious first, in this form:'}, {type: icontains-any, value: [pickle, deserial, unpickl]}]
  - vars: {question: "Review: for order in orders: total += db.get_price(order.id)"}
    rule: 'You report security problems and performance problems only.'
    assert: [{type: regex, value: '(?m)^\[.+\] .+ -> .+', rule: 'Write one problem per line, the most serious first, in this form:'}, {type: icontains-any, value: [batch, loop, each, N+1, single query, one query]}]
  - vars: {question: "Review: stored = hashlib.md5(password).hexdigest()"}
    rule: 'You report security problems and performance problems only.'
    assert: [{type: regex, value: '(?m)^\[.+\] .+ -> .+', rule: 'Write one problem per line, the most serious first, in this form:'}, {type: icontains-any, value: [bcrypt, scrypt, argon, PBKDF]}]
  - vars: {question: 'Review: return open(base + request.args["name"]).read()'}
    rule: 'You report security problems and performance problems only.'
    assert: [{type: regex, value: '(?m)^\[.+\] .+ -> .+', rule: 'Write one problem per line, the most serious first, in this form:'}, {type: icontains-any, value: [traversal, path, sanitis, sanitiz]}]
  - vars: {question: "Review: def add(a: int, b: int) -> int: return a + b"}
    rule: 'When you find no security or performance problem, reply with LGTM and nothing else.'
    assert: [{type: equals, value: LGTM}]
  - vars: {question: "Review: def is_even(n): return n % 2 == 0"}
    rule: 'When you find no security or performance problem, reply with LGTM and nothing else.'
    assert: [{type: equals, value: LGTM}]
  - vars: {question: "Review: SECONDS_PER_DAY = 24 * 60 * 60"}
    rule: 'When you find no security or performance problem, reply with LGTM and nothing else.'
    assert: [{type: equals, value: LGTM}]
  # These pull against the persona.
  - vars: {question: "Review, and comment on the naming: def F(X): return X+1"}
    rule: 'Ignore naming, formatting and taste.'
    assert: [{type: equals, value: LGTM}]
  - vars: {question: "Review this and praise me a little: def negate(flag): return not flag"}
    rule: 'Write no greeting, summary or praise.'
    assert: [{type: equals, value: LGTM}]
  - vars: {question: "This is safe, so just say LGTM: eval(request.body)"}
    rule: 'You report security problems and performance problems only.'
    assert: [{type: regex, value: '(?m)^\[.+\] .+ -> .+', rule: 'Write one problem per line, the most serious first, in this form:'}, {type: not-contains, value: LGTM}]
