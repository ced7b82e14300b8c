== partial-sums-side-by-side
flags: -fopenmp
threads: 2
env: OMP_NUM_THREADS=2
N: 20000..90000
also: spin-wait, dependency-chain
--
real(dp), volatile :: part(<<<1:::16>>>,2)
contains
subroutine setup
  continue
end subroutine
integer(i8) function step()
  integer :: i, t
  !$omp parallel do
  do t=1,2
    do i=1,${N}
      part(1,t) = part(1,t)+i
    end do
  end do
  step = bits(part(1,1))
end function

== cyclic-schedule-of-one
flags: -fopenmp
threads: 2
env: OMP_NUM_THREADS=2
N: 20000..90000
also: spin-wait, scalar-loop
--
real :: a(${N})
contains
subroutine setup
  call random_number(a)
end subroutine
integer(i8) function step()
  integer :: i
  !$omp parallel do schedule(static<<<,1:::>>>)
  do i=1,${N}
    a(i) = a(i)*0.5+1
  end do
  step = int(a(seven))
end function

== histogram-thread-index-first
flags: -fopenmp
threads: 2
env: OMP_NUM_THREADS=2
N: 20000..90000
also: spin-wait
--
integer :: h(<<<2,64:::128,2>>>),k(${N})
contains
subroutine setup
  integer :: i
  do i=1,${N}
    k(i) = pick(64)
  end do
end subroutine
integer(i8) function step()
  integer :: i, t
  !$omp parallel do
  do t=1,2
    do i=1,${N}
      h(<<<t,k(i):::k(i),t>>>) = ieor(h(<<<t,k(i):::k(i),t>>>),i)
    end do
  end do
  step = h(1,1)
end function
