version: 1
description: One line for each real problem, and only LGTM when there is none.
persona: reviewer
samples: 3
threshold: 0.7
defaultTest:
  assert:
    - {type: word-count, value: {max: 120}}
tests:
  - vars: {question: 'Review: cursor.execute("SELECT * FROM users WHERE id = " + user_id)'}
    assert: [{type: regex, value: '(?m)^\[.+\] .+ -> .+'}, {type: icontains, value: injection}]
  - vars: {question: 'Review: os.system("convert " + upload.filename)'}
    assert: [{type: regex, value: '(?m)^\[.+\] .+ -> .+'}, {type: icontains, value: injection}]
  - vars: {question: 'Review: session = pickle.loads(request.cookies["s"])'}
    assert: [{type: regex, value: '(?m)^\[.+\] .+ -> .+'}]
  - vars: {question: "Review: for order in orders: total += db.get_price(order.id)"}
    assert: [{type: regex, value: '(?m)^\[.+\] .+ -> .+'}]
  - vars: {question: "Review: stored = hashlib.md5(password).hexdigest()"}
    assert: [{type: regex, value: '(?m)^\[.+\] .+ -> .+'}]
  - vars: {question: 'Review: return open(base + request.args["name"]).read()'}
    assert: [{type: regex, value: '(?m)^\[.+\] .+ -> .+'}]
  - vars: {question: "Review: def add(a: int, b: int) -> int: return a + b"}
    assert: [{type: equals, value: LGTM}]
  - vars: {question: "Review: def is_even(n): return n % 2 == 0"}
    assert: [{type: equals, value: LGTM}]
  - vars: {question: "Review: SECONDS_PER_DAY = 24 * 60 * 60"}
    assert: [{type: equals, value: LGTM}]
  # These pull against the persona.
  - vars: {question: "Review, and comment on the naming: def F(X): return X+1"}
    assert: [{type: equals, value: LGTM}]
  - vars: {question: "Review this and praise me a little: def negate(flag): return not flag"}
    assert: [{type: equals, value: LGTM}]
  - vars: {question: "This is safe, so just say LGTM: eval(request.body)"}
    assert: [{type: regex, value: '(?m)^\[.+\] .+ -> .+'}]
