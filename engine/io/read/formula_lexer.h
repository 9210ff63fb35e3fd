#pragma once

#include "engine/io/read/text.h"

namespace dyadic {

enum class TokenKind {
    end,
    name,
    zero,
    one,
    negation,
    prime, ///< a negation after its operand
    conjunction,
    nand,
    exclusive_or,
    xnor,
    disjunction,
    nor,
    plus,
    implication,
    equivalence,
    question,
    colon,
    open,
    close,
    comma,
    assignment,
    semicolon,
};

struct Token {
    TokenKind kind = TokenKind::end;
    std::string_view text;
};

/// Cuts a formula into tokens. A copy is a way to look ahead.
class FormulaLexer {
public:
    explicit FormulaLexer(const Text& text) : text_(&text), rest_(text.content) { advance(); }

    const Token& peek() const { return token_; }
    Token take();
    /// Takes the next token if it is of this kind.
    bool accept(TokenKind kind);

private:
    void advance();
    Token scan() const;

    const Text* text_;
    std::string_view rest_;
    Token token_;
};

/// Whether a formula reads `name` as one variable, once it is declared.
[[nodiscard]] bool is_formula_name(std::string_view name);

} // namespace dyadic
