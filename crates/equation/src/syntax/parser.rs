//! Tokens to an equation, by recursive descent. From the loosest binding to the tightest:
//! `+ −`; `× ÷` and implied multiplication; a sign; `5C2`; `^`, from the right; `!` and superscripts.

use std::str::FromStr;

use super::tokens::{self, Bracket, Token};
use super::{MAX_CHARACTERS, MAX_DEPTH};
use crate::Binary::{self, Add, Choose, Divide, LogBase, Multiply, Permute, Power, Root, Subtract};
use crate::{Equation, Expression, Refusal, Slip, Unary};

type Parsed = Result<Expression, Refusal>;

impl FromStr for Equation {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        if text.chars().nth(MAX_CHARACTERS).is_some() {
            return Err(Refusal::TooLong);
        }
        let mut parser = Parser { tokens: tokens::read(text)?, next: 0, depth: 0, in_bars: false };
        let left = parser.sum()?;
        parser.expect(Token::Equals, Slip::NoEquals)?;
        let right = parser.sum()?;
        parser.expect(Token::End, Slip::GoesOn)?;
        if depth(&left).max(depth(&right)) > MAX_DEPTH {
            return Err(Refusal::TooDeep);
        }
        Ok(Self { left, right })
    }
}

fn depth(expression: &Expression) -> usize {
    match expression {
        Expression::Coin(_) => 0,
        Expression::Unary(_, operand) => 1 + depth(operand),
        Expression::Binary(_, first, second) => depth(first).max(depth(second)),
    }
}

struct Parser {
    tokens: Vec<(Token, usize)>,
    next: usize,
    depth: usize,
    /// Whether a bar after an operand closes an absolute value, rather than opening one.
    in_bars: bool,
}

impl Parser {
    fn sum(&mut self) -> Parsed {
        let mut sum = self.product()?;
        while let Token::Operator(operator @ (Add | Subtract)) = self.peek(0) {
            sum = operator.of(sum, self.skip().product()?);
        }
        Ok(sum)
    }

    fn product(&mut self) -> Parsed {
        let mut product = self.signed(Self::selection)?;
        loop {
            let follows_coin = matches!(self.tokens[self.next - 1].0, Token::Coin(_));
            let operator = match self.peek(0) {
                Token::Operator(operator @ (Multiply | Divide)) => {
                    self.skip();
                    operator
                }
                Token::Coin(_) if follows_coin => {
                    return Err(self.fault(Slip::NoOperation));
                }
                Token::Stacked(Divide) if follows_coin => {
                    return Err(self.fault(Slip::MixedNumber));
                }
                Token::Coin(_)
                | Token::Stacked(_)
                | Token::Open(_)
                | Token::Function(_)
                | Token::Named(_)
                | Token::Radical(_) => Multiply,
                Token::Bar if !self.in_bars => Multiply,
                _ => return Ok(product),
            };
            product = operator.of(product, self.signed(Self::selection)?);
        }
    }

    /// Every recursion passes through here, so this is where its depth is limited.
    fn signed(&mut self, operand: fn(&mut Self) -> Parsed) -> Parsed {
        if self.depth > MAX_DEPTH {
            return Err(Refusal::TooDeep);
        }
        self.depth += 1;
        let parsed = if self.take(Token::Operator(Subtract)) {
            Unary::Negate.of(self.signed(operand)?)
        } else if self.take(Token::Operator(Add)) {
            self.signed(operand)?
        } else {
            operand(self)?
        };
        self.depth -= 1;
        Ok(parsed)
    }

    fn selection(&mut self) -> Parsed {
        let mut selection = self.power()?;
        while let Token::Named(operator @ (Choose | Permute)) = self.peek(0)
            && !self.has_two_arguments(1)
        {
            selection = operator.of(selection, self.skip().power()?);
        }
        Ok(selection)
    }

    fn power(&mut self) -> Parsed {
        let mut base = self.primary()?;
        loop {
            base = match self.peek(0) {
                Token::Bang => {
                    self.skip();
                    Unary::Factorial.of(base)
                }
                Token::Open(Bracket::Raised) => Power.of(base, self.group()?),
                Token::Operator(Power) => {
                    return Ok(Power.of(base, self.skip().signed(Self::power)?));
                }
                _ => return Ok(base),
            };
        }
    }

    fn primary(&mut self) -> Parsed {
        match self.peek(0) {
            Token::Coin(coin) => {
                self.skip();
                Ok(Expression::Coin(coin))
            }
            Token::Open(script @ (Bracket::Raised | Bracket::Lowered)) => self.script(script),
            Token::Open(_) | Token::Bar => self.group(),
            Token::Radical(coin) => Ok(Root.of(Expression::Coin(coin), self.skip().argument()?)),
            Token::Stacked(operation) => Ok(operation.of(self.skip().primary()?, self.primary()?)),
            Token::Function(Unary::Log) => self.logarithm(),
            Token::Function(function) => Ok(function.of(self.skip().argument()?)),
            Token::Named(operation) => self.skip().two_arguments(operation),
            _ => Err(self.fault(Slip::NoCoin)),
        }
    }

    /// Small digits that are not an exponent: the degree in `³√5`, or either part of `⁵C₂`.
    fn script(&mut self, script: Bracket) -> Parsed {
        let misplaced = self.fault(Slip::SmallDigits);
        let before = self.next.checked_sub(1).map(|index| self.tokens[index].0);
        let inner = self.group()?;
        if script == Bracket::Raised && self.take(Token::Function(Unary::Sqrt)) {
            return Ok(Root.of(inner, self.argument()?));
        }
        let is_selection = |token| matches!(token, Token::Named(Choose | Permute));
        match before {
            Some(Token::Function(_)) => Err(self.fault(Slip::PowerOfFunction)),
            _ if before.is_some_and(is_selection) || is_selection(self.peek(0)) => Ok(inner),
            _ => Err(misplaced),
        }
    }

    /// Whatever stands between a pair of brackets or bars.
    fn group(&mut self) -> Parsed {
        let open = self.peek(0);
        let inner = self.skip().inside(open == Token::Bar)?;
        let close = if let Token::Open(bracket) = open { Token::Close(bracket) } else { open };
        self.expect(close, Slip::Unclosed)?;
        Ok(match open {
            Token::Bar => Unary::Abs.of(inner),
            Token::Open(Bracket::Floor) => Unary::Floor.of(inner),
            Token::Open(Bracket::Ceil) => Unary::Ceil.of(inner),
            _ => inner,
        })
    }

    fn inside(&mut self, in_bars: bool) -> Parsed {
        let outer = std::mem::replace(&mut self.in_bars, in_bars);
        let inner = self.sum();
        self.in_bars = outer;
        inner
    }

    /// `log(2)^3` is a power of a logarithm, and `log 2^3` a logarithm of a power.
    fn argument(&mut self) -> Parsed {
        if self.peek(0) == Token::Operator(Power) {
            return Err(self.fault(Slip::PowerOfFunction));
        }
        if self.peek(0) == Token::Open(Bracket::Plain) {
            self.group()
        } else {
            self.signed(Self::power)
        }
    }

    /// `log 4`, `log(2,4)`, `log_2 4`, `log₂4` or `log2(4)`.
    fn logarithm(&mut self) -> Parsed {
        let coin_touches_name =
            self.tokens[self.next + 1].1 == self.tokens[self.next].1 + "log".len();
        self.skip();
        let base = match (self.peek(0), self.peek(1)) {
            (Token::Underscore, _) => self.skip().signed(Self::power)?,
            (Token::Open(Bracket::Lowered), _) => self.group()?,
            (Token::Coin(_), Token::Open(Bracket::Plain)) if coin_touches_name => self.primary()?,
            _ if self.has_two_arguments(0) => return self.two_arguments(LogBase),
            _ => return Ok(Unary::Log.of(self.argument()?)),
        };
        Ok(LogBase.of(base, self.argument()?))
    }

    fn two_arguments(&mut self, operation: Binary) -> Parsed {
        let usage = || Slip::TwoArguments(operation);
        self.expect(Token::Open(Bracket::Plain), usage())?;
        let first = self.inside(false)?;
        self.expect(Token::Comma, usage())?;
        let second = self.inside(false)?;
        self.expect(Token::Close(Bracket::Plain), usage())?;
        Ok(operation.of(first, second))
    }

    /// Whether a bracket opens so many tokens ahead, with a comma directly inside it.
    fn has_two_arguments(&self, ahead: usize) -> bool {
        let mut level = 0;
        for (token, _) in &self.tokens[self.next + ahead..] {
            match token {
                Token::Open(_) => level += 1,
                Token::Close(_) => level -= 1,
                Token::Comma if level == 1 => return true,
                _ => {}
            }
            if level <= 0 {
                break;
            }
        }
        false
    }

    fn peek(&self, ahead: usize) -> Token {
        self.tokens.get(self.next + ahead).map_or(Token::End, |&(token, _)| token)
    }

    /// Moves past the next token.
    fn skip(&mut self) -> &mut Self {
        self.next += 1;
        self
    }

    fn take(&mut self, token: Token) -> bool {
        let found = self.peek(0) == token;
        self.next += usize::from(found);
        found
    }

    fn expect(&mut self, token: Token, otherwise: Slip) -> Result<(), Refusal> {
        if self.take(token) {
            return Ok(());
        }
        Err(self.fault(match (token, self.peek(0)) {
            (Token::End, Token::Equals) => Slip::SecondEquals,
            (Token::End | Token::Equals, Token::Close(_)) => Slip::ClosesNothing,
            (_, Token::Comma) => Slip::StrayComma,
            _ => otherwise,
        }))
    }

    fn fault(&self, problem: Slip) -> Refusal {
        Refusal::Syntax { place: self.tokens[self.next].1, problem }
    }
}
