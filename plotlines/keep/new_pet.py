from lifegen.planning import PlotLine, Role, Script


class NewPet(PlotLine):
    name = "new_pet"
    family = "keep"
    summary = "A pet arrives, and a neighbour's pet and vet are mentioned."

    def write(self, life: Script) -> None:
        species = life.variant(dog=50, cat=50)
        pet = life.thread("pet", species=species)
        life.tell(Role.STATED, pet.value(), "arrived", day=life.days_before(1, 9))

        neighbour = life.person("neighbour")
        life.tell(Role.OTHER_PERSON, life.fresh("pet"), who=neighbour, species=species)
        life.tell(Role.OTHER_PERSON, life.fresh("vet"), who=neighbour)
        if life.is_free("vet") and life.rng.chance(50):
            life.tell(Role.STATED, life.thread("vet", asked=False).value())
        else:
            life.never_told("vet")
