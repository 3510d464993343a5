// SPDX-License-Identifier: Apache-2.0
package ntru_pkg;
  // A convolution is PRIME, and then FETCH, MULTIPLY and EMIT for each group of LANES results.
  // A clear is WIPE and FLUSH.
  typedef enum logic [2:0] {
    IDLE     = 3'b000,
    FETCH    = 3'b001,  // reads the words that a pass starts with
    FLUSH    = 3'b011,  // reads zeros, since a RAM's output holds the last word read
    MULTIPLY = 3'b010,
    PRIME    = 3'b110,  // fills the window of b, and empties the sums
    EMIT     = 3'b100,
    WIPE     = 3'b101
  } phase_e;

  // A ternary coefficient. At most one of the two is set.
  typedef struct packed {
    logic minus;
    logic plus;
  } trit_t;
endpackage
