== triangular-pairs
flags: -fopenmp
threads: 2
env: OMP_NUM_THREADS=2
M: 800..1500
also: spin-wait, dependency-chain, scalar-loop
--
real(dp) :: x(${M}),e(${M})
contains
subroutine setup
  call random_number(x)
end subroutine
integer(i8) function step()
  integer :: i
  !$omp parallel do schedule(<<<static:::static,8>>>)
  do i=1,${M}
    e(i) = sum((x(:i)-x(i))**2)
  end do
  step = bits(e(seven))
end function

== work-in-one-half
flags: -fopenmp
threads: 2
env: OMP_NUM_THREADS=2
M: 800..1500
also: spin-wait, dependency-chain, scalar-loop
--
real(dp) :: x(${M})
contains
subroutine setup
  call random_number(x)
end subroutine
integer(i8) function step()
  integer :: i, k
  !$omp parallel do schedule(<<<static:::dynamic,16>>>)
  do i=1,${M}
    do k=1,merge(600,5,i<${M}/2)
      x(i) = 3.7d0*x(i)*(1-x(i))
    end do
  end do
  step = bits(x(seven))
end function

== serial-part-in-single
flags: -fopenmp
threads: 2
env: OMP_NUM_THREADS=2
M: 800..1500
also: spin-wait, dependency-chain, scalar-loop
--
real(dp) :: x(100,${M})
contains
subroutine setup
  call random_number(x)
end subroutine
integer(i8) function step()
  integer :: j
  !$omp parallel
  !$omp <<<single:::do>>>
  do j=1,${M}
    x(:,j) = sqrt(x(:,j)+1)
  end do
  !$omp end <<<single:::do>>>
  !$omp end parallel
  step = bits(x(seven,1))
end function
