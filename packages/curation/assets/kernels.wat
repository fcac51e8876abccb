;; The inner loops of curation, which need what JavaScript lacks: SIMD and a population count.
;; Addresses are in bytes. A vector has one signed byte a dimension, padded to a multiple of 16.
;; Nothing here is approximate, so every machine gives the same result.
(module
  (import "env" "memory" (memory 1))

  (func (export "dot") (param $a i32) (param $b i32) (param $length i32) (result i32)
    (local $at i32) (local $sum v128)
    (loop $next
      (local.set $sum
        (i32x4.add (local.get $sum)
          (i32x4.dot_i16x8_s
            (v128.load8x8_s (i32.add (local.get $a) (local.get $at)))
            (v128.load8x8_s (i32.add (local.get $b) (local.get $at))))))
      (local.set $at (i32.add (local.get $at) (i32.const 8)))
      (br_if $next (i32.lt_u (local.get $at) (local.get $length))))
    (i32.add
      (i32.add (i32x4.extract_lane 0 (local.get $sum)) (i32x4.extract_lane 1 (local.get $sum)))
      (i32.add (i32x4.extract_lane 2 (local.get $sum)) (i32x4.extract_lane 3 (local.get $sum)))))

  ;; Signatures of 64 bytes lie from address 0. Of the items listed from $list to $end, moves those
  ;; within $limit bits of the signature at $own to the front, and gives the address after them.
  (func (export "weed") (param $list i32) (param $end i32) (param $own i32) (param $limit i64) (result i32)
    (local $kept i32) (local $item i32) (local $other i32) (local $distance i64)
    (local.set $kept (local.get $list))
    (block $done
      (loop $next
        (br_if $done (i32.ge_u (local.get $list) (local.get $end)))
        (local.set $item (i32.load (local.get $list)))
        (local.set $other (i32.shl (local.get $item) (i32.const 6)))
        (i64.popcnt (i64.xor (i64.load (local.get $own)) (i64.load (local.get $other))))
        (i64.add (i64.popcnt (i64.xor (i64.load offset=8 (local.get $own)) (i64.load offset=8 (local.get $other)))))
        (i64.add (i64.popcnt (i64.xor (i64.load offset=16 (local.get $own)) (i64.load offset=16 (local.get $other)))))
        (i64.add (i64.popcnt (i64.xor (i64.load offset=24 (local.get $own)) (i64.load offset=24 (local.get $other)))))
        (i64.add (i64.popcnt (i64.xor (i64.load offset=32 (local.get $own)) (i64.load offset=32 (local.get $other)))))
        (i64.add (i64.popcnt (i64.xor (i64.load offset=40 (local.get $own)) (i64.load offset=40 (local.get $other)))))
        (i64.add (i64.popcnt (i64.xor (i64.load offset=48 (local.get $own)) (i64.load offset=48 (local.get $other)))))
        (i64.add (i64.popcnt (i64.xor (i64.load offset=56 (local.get $own)) (i64.load offset=56 (local.get $other)))))
        (local.set $distance)
        (if (i64.le_u (local.get $distance) (local.get $limit))
          (then
            (i32.store (local.get $kept) (local.get $item))
            (local.set $kept (i32.add (local.get $kept) (i32.const 4)))))
        (local.set $list (i32.add (local.get $list) (i32.const 4)))
        (br $next)))
    (local.get $kept))

  ;; Adds $weight times a vector to the floats at $sum.
  (func (export "accumulate") (param $sum i32) (param $vector i32) (param $length i32) (param $weight f32)
    (local $end i32)
    (local.set $end (i32.add (local.get $vector) (local.get $length)))
    (loop $next
      (v128.store (local.get $sum)
        (f32x4.add (v128.load (local.get $sum))
          (f32x4.mul (f32x4.splat (local.get $weight))
            (f32x4.convert_i32x4_s (i32x4.extend_low_i16x8_s (v128.load8x8_s (local.get $vector)))))))
      (local.set $sum (i32.add (local.get $sum) (i32.const 16)))
      (local.set $vector (i32.add (local.get $vector) (i32.const 4)))
      (br_if $next (i32.lt_u (local.get $vector) (local.get $end)))))
)
