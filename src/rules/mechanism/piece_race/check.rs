//! What is wrong with a race only when several provisions are taken together.

use super::course::{Course, HOME, Node, Status};
use super::meeting::{Capture, Captured};
use super::plan::Plan;
use super::table::{BONUS, CAPTURED, DIVIDE, ENTRY, FINISH, PIECES, START, THIRD_THROW, WIN};
use super::{MOST_PIECES, PieceRace, Win};
use crate::rules::mechanism::Provisions;

impl PieceRace {
    pub(super) fn check(&self, provisions: &mut Provisions<'_>, plan: &Plan) {
        if self.pieces * self.courses.len() > MOST_PIECES {
            provisions.fault(PIECES, format!("can make at most {MOST_PIECES} pieces in all"));
        }
        self.check_throws(provisions, plan);
        for set in self.sets() {
            if !provisions.has_faults() {
                self.check_course(provisions, set);
            }
        }
        let can_lose_pieces =
            self.meeting.capture != Capture::None && self.meeting.captured != Captured::Hand;
        if self.win == Win::Capture && !can_lose_pieces {
            provisions.fault(WIN, "can be by capture only if captured pieces leave the game");
        }
    }

    fn check_throws(&self, provisions: &mut Provisions<'_>, plan: &Plan) {
        let throwing = &self.throwing;
        for (name, counts) in [
            (ENTRY, Some(plan.entry)),
            (DIVIDE, Some(self.meeting.divide)),
            (BONUS, throwing.bonus.map(|bonus| bonus.after)),
            (THIRD_THROW, throwing.third.and_then(|third| third.of)),
        ] {
            if let Some(Err(complaint)) = counts.map(|it| it.among(throwing.possible)) {
                provisions.fault(name, complaint);
            }
        }
        for trap in &plan.traps {
            provisions.checked(trap.by, trap.value.throws.among(throwing.possible));
        }
    }

    fn check_course(&self, provisions: &mut Provisions<'_>, set: u8) {
        let (course, side) = (self.course(set), set + 1);
        let leads_home = course.nodes.iter().flat_map(|it| &it.passing).any(|way| way.to == HOME);
        if leads_home {
            provisions.demand(FINISH);
        } else if self.win != Win::Capture {
            provisions.fault(WIN, format!("needs a route of side {side} to lead home"));
        }
        if course.start.iter().all(|node| course.node(*node).status == Status::Done) {
            provisions.fault(START, format!("gives side {side} no piece to move"));
        }
        let places = course.nodes.iter().filter_map(Node::standing);
        let mut exposed = places.filter(|place| !self.meeting.is_safe(*place));
        let strays = |place: &u8| {
            course.piles.get(usize::from(*place)).is_some_and(|pile| pile.carrying.is_none())
        };
        if let Some(place) = exposed.find(strays) {
            let name = self.diagram.name(place);
            provisions.fault(CAPTURED, format!("needs “{name}” to be safe, or on that route"));
        }
        let can_tell = !provisions.has_faults() && !depends_on_opponents(course);
        if self.win != Win::Capture && can_tell && !self.can_get_home(set) {
            provisions.fault(WIN, format!("needs a piece home, but no throws bring side {side}’s"));
        }
    }
}

/// Whether it has a way that a piece alone on the board cannot take.
fn depends_on_opponents(course: &Course) -> bool {
    let ways = course.nodes.iter().flat_map(|node| node.starting.iter().chain(&node.passing));
    !course.piles.is_empty() || ways.filter_map(|way| way.fork).any(|fork| fork.needs_opponent)
}
