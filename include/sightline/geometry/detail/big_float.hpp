#pragma once

#include <sightline/geometry/detail/compiler.hpp>
#include <sightline/geometry/detail/validate.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace sightline::detail {

/// A binary fraction whose sums and products are exact: sign * (limbs as an integer) * 2^(32 * exponent).
/// It uses integers alone, so no compiler flag or fused multiply-add can change its results.
///
/// Inputs are below 2^56 and are multiples of 2^-219 (see `least_coordinate`). A polynomial of degree eight,
/// the highest that any predicate has, therefore spans at most 2 + 8 * 9 limbs.
// NOLINTBEGIN(cppcoreguidelines-pro-type-member-init): clearing all limbs would take most of the time.
class BigFloat {
 public:
  SIGHTLINE_DETAIL_NOINLINE explicit BigFloat(double value) : sign_(detail::sign(flushed(value))) {
    if (sign_ == 0) return;
    const std::uint64_t bits = magnitude_bits(value);
    const std::uint64_t hidden_bit = std::uint64_t{1} << 52;
    const std::uint64_t mantissa = (bits & (hidden_bit - 1)) | hidden_bit;
    // The mantissa's last bit weighs 2^(field - 1075), and 1075 + 13 is 34 limbs.
    const int position = static_cast<int>(bits >> 52) + 13;
    const int shift = position % 32;
    const std::uint64_t upper = mantissa >> (32 - shift);
    exponent_ = position / 32 - 34;
    std::size_t size = 0;
    for (const auto limb :
         {static_cast<Limb>(mantissa << shift), static_cast<Limb>(upper), static_cast<Limb>(upper >> 32)}) {
      limbs_[size] = limb;
      size == 0 && limb == 0 ? void(++exponent_) : void(++size);
    }
    trim(size);
  }

  int sign() const { return sign_; }

  friend BigFloat operator+(const BigFloat& a, const BigFloat& b) { return sum(a, b, b.sign_); }
  friend BigFloat operator-(const BigFloat& a, const BigFloat& b) { return sum(a, b, -b.sign_); }

  SIGHTLINE_DETAIL_NOINLINE friend BigFloat operator*(const BigFloat& a, const BigFloat& b) {
    BigFloat product;
    product.sign_ = a.sign_ * b.sign_;
    product.exponent_ = a.exponent_ + b.exponent_;
    SIGHTLINE_ASSERT(a.size_ + b.size_ <= product.limbs_.size());
    for (std::size_t i = 0; i < a.size_; ++i) {
      std::uint64_t carry = 0;
      for (std::size_t j = 0; j < b.size_; ++j) {
        carry += std::uint64_t{a.limbs_[i]} * b.limbs_[j] + (i == 0 ? 0 : product.limbs_[i + j]);
        product.limbs_[i + j] = static_cast<Limb>(carry);
        carry >>= 32;
      }
      product.limbs_[i + b.size_] = static_cast<Limb>(carry);
    }
    product.trim(a.size_ == 0 ? 0 : a.size_ + b.size_);
    return product;
  }

  /// The quotient, within a few units in the last place, and exact if a double holds `a`, `b` and it.
  friend double operator/(const BigFloat& a, const BigFloat& b) {
    return std::ldexp(a.leading() / b.leading(), 32 * (a.top() - b.top()));
  }

 private:
  using Limb = std::uint32_t;

  BigFloat() = default;

  int top() const { return exponent_ + static_cast<int>(size_); }

  /// The limb that weighs 2^(32 * place).
  Limb at(int place) const {
    const auto i = static_cast<std::size_t>(place - exponent_);
    return i < size_ ? limbs_[i] : 0;
  }

  double leading() const {
    return sign_ * (unfused(at(top() - 1) * 0x1p64) + unfused(at(top() - 2) * 0x1p32) + at(top() - 3));
  }

  void trim(std::size_t size) {
    while (size > 0 && limbs_[size - 1] == 0) --size;
    size_ = size;
    if (size == 0) sign_ = exponent_ = 0;
  }

  SIGHTLINE_DETAIL_NOINLINE static BigFloat sum(const BigFloat& a, const BigFloat& b, int b_sign) {
    const int bottom = lesser(a.size_ == 0 ? b.exponent_ : a.exponent_, b.size_ == 0 ? a.exponent_ : b.exponent_);
    const int end = greater(a.size_ == 0 ? b.top() : a.top(), b.size_ == 0 ? a.top() : b.top());
    int first_difference = end;
    while (first_difference > bottom && a.at(first_difference) == b.at(first_difference)) --first_difference;

    // The larger magnitude gives the sign, and makes the running total end up positive.
    BigFloat total;
    total.sign_ = a.at(first_difference) >= b.at(first_difference) ? a.sign_ : b_sign;
    total.exponent_ = bottom;
    const std::int64_t a_weight = std::int64_t{a.sign_} * total.sign_;
    const std::int64_t b_weight = std::int64_t{b_sign} * total.sign_;
    std::int64_t carry = 0;
    std::size_t size = 0;
    for (int place = bottom; place <= end; ++place) {
      carry += a_weight * a.at(place) + b_weight * b.at(place);
      total.limbs_[size++] = static_cast<Limb>(carry);
      carry >>= 32;
    }
    total.trim(size);
    return total;
  }

  int sign_ = 0;
  int exponent_ = 0;
  std::size_t size_ = 0;
  std::array<Limb, 80> limbs_;  ///< Only the first `size_` are ever read.
};
// NOLINTEND(cppcoreguidelines-pro-type-member-init)

}  // namespace sightline::detail
