# Speech past the limit gets a rejection, and the rest of it does not interrupt that.
turns:
  - say: >-
      when we got to the station the train had already left and so we walked along the river until
      we came to a village where a man was selling apples from a cart and he told us that the next
      town was only three miles further on and that we would find a good inn there with clean beds
      and a warm fire and so we thanked him and set off
    expect: {turns: 1, rejected: true, kind: rejection}
