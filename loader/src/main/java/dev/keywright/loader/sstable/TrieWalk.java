package dev.keywright.loader.sstable;

import java.util.Arrays;

/**
 * Visits the payloads of a BTI partition trie in order.
 *
 * <p>Partitions.db ends with the offset of the root. A node's first byte holds its type and the
 * length of its payload. The type tells how its children are listed (one; a sparse list of bytes; a
 * dense run of bytes in which a zero means none) and how wide the pointers are. A pointer is a
 * distance backwards, so even a corrupt trie has no cycle. Nodes still to be visited wait on a
 * stack, so each is read once.
 *
 * <p>The path to a payload is the shortest prefix that tells its key from its neighbours. For
 * Murmur3 it is one marker byte, then the token with its sign bit flipped, then the key.
 */
final class TrieWalk {
  private static final int PAYLOAD_ONLY = 0;
  private static final int SINGLE_4 = 1;
  private static final int SINGLE_12 = 3;
  private static final int FIRST_SPARSE = 5;
  private static final int FIRST_DENSE = 10;
  private static final int[] POINTER_BITS = {
    0, 4, 8, 12, 16, 8, 12, 16, 24, 40, 12, 16, 24, 32, 40, 64
  };
  private static final int HAS_HASH_BYTE = 8;

  // A waiting node takes three slots of the stack: its offset, its path and its depth.
  private static final int SLOTS = 3;
  private static final int MAX_STACK = SLOTS << 18;

  private final Component file;
  private final ComponentReader in;
  private final long fromPath;
  private final byte[] transitions = new byte[256];
  private final long[] pointers = new long[256];
  private long[] stack = new long[SLOTS * 64];
  private int top;
  private long path;
  private int depth;
  private long payload;

  /** Leaves out the branches that lie wholly below a Murmur3 token. */
  TrieWalk(Component file, long fromToken) {
    this.file = file;
    this.in = new ComponentReader(file, ComponentReader.PAGE);
    this.fromPath = fromToken ^ Long.MIN_VALUE;
    in.seek(file.length() - Long.BYTES);
    push(in.readLong(), 0, 0);
  }

  /** Moves to the next payload, or returns false at the end. */
  boolean next() {
    while (top > 0) {
      top -= SLOTS;
      path = stack[top + 1];
      depth = (int) stack[top + 2];
      if (visit(stack[top])) {
        return true;
      }
    }
    return false;
  }

  /** An offset in Rows.db or, if negative, the complement of an offset in the data. */
  long payload() {
    return payload;
  }

  /** The lowest Murmur3 token that has the current path. */
  long lowestToken() {
    return path ^ Long.MIN_VALUE;
  }

  /** How many bits of a Murmur3 token the current path fixes. */
  int tokenBits() {
    return Math.clamp(depth - 1, 0, Long.BYTES) * Byte.SIZE;
  }

  /** Puts a node's children on the stack and returns whether it has a payload. */
  private boolean visit(long node) {
    in.seek(node);
    int header = in.readByte();
    int type = header >> 4;
    int flags = header & 0xF;
    if (type == SINGLE_4 || type == SINGLE_12) {
      pointers[0] = type == SINGLE_4 ? flags : (long) flags << 8 | in.readByte();
      transitions[0] = (byte) in.readByte();
      pushChildren(node, 1);
      return false;
    }
    if (type != PAYLOAD_ONLY) {
      pushChildren(node, readChildren(type));
    } else if (flags == 0) {
      throw deadEnd(node);
    }
    if (flags != 0) {
      readPayload(flags);
    }
    return flags != 0;
  }

  private int readChildren(int type) {
    int count;
    if (type >= FIRST_DENSE) {
      int first = in.readByte();
      count = in.readByte() + 1;
      for (int i = 0; i < count; i++) {
        transitions[i] = (byte) (first + i);
      }
    } else {
      count = type >= FIRST_SPARSE ? in.readByte() : 1;
      in.read(transitions, count);
    }
    int bits = POINTER_BITS[type];
    int shared = 0;
    for (int i = 0; i < count; i++) {
      if (bits != 12) {
        pointers[i] = in.readUnsigned(bits / Byte.SIZE);
      } else if (i % 2 == 0) {
        shared = in.readShort();
        pointers[i] = shared >> 4;
      } else {
        pointers[i] = (shared & 0xFL) << 8 | in.readByte();
      }
    }
    return count;
  }

  private void pushChildren(long node, int count) {
    boolean inToken = depth >= 1 && depth <= Long.BYTES;
    int shift = Long.SIZE - Byte.SIZE * depth;
    boolean childless = true;
    for (int i = count - 1; i >= 0; i--) {
      if (pointers[i] > 0) {
        childless = false;
        long childPath = inToken ? path | (transitions[i] & 0xFFL) << shift : path;
        if (!inToken || Long.compareUnsigned(childPath >>> shift, fromPath >>> shift) >= 0) {
          push(node - pointers[i], childPath, depth + 1);
        }
      }
    }
    if (childless) {
      throw deadEnd(node);
    }
  }

  /** Refusing these means that every branch yields a payload, whose order the caller checks. */
  private UnreadableFileException deadEnd(long node) {
    return file.damaged("the trie has a dead end at byte " + node);
  }

  private void push(long node, long nodePath, int nodeDepth) {
    if (top == stack.length) {
      if (top >= MAX_STACK) {
        throw file.damaged("the trie is impossibly deep");
      }
      stack = Arrays.copyOf(stack, 2 * top);
    }
    stack[top] = node;
    stack[top + 1] = nodePath;
    stack[top + 2] = nodeDepth;
    top += SLOTS;
  }

  private void readPayload(int flags) {
    int bytes = flags;
    if (flags >= HAS_HASH_BYTE) {
      in.readByte();
      bytes -= HAS_HASH_BYTE - 1;
    }
    int unused = Long.SIZE - Byte.SIZE * bytes;
    payload = in.readUnsigned(bytes) << unused >> unused;
  }
}
